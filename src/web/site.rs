//! Puts the static site together: the page, the WebAssembly build, and a network for each rule.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::assets::{self, CONFIGURATION, INDEX, PageConfiguration};
use super::origin::Origin;
use crate::files::Outputs;
use crate::{Rule, Weights, files};

const SERVICE_WORKER: &str = "service-worker.js";
/// In the service worker, this is followed by the JSON of a [`Release`].
const RELEASE_START: &str = "const RELEASE = ";
const BLANK_RELEASE: &str = r#"{ version: "", files: [] }"#;
// These four are copied from the build's folder into the site's `engine` folder.
const GLUE: &str = "fivestone.js";
const WASM: &str = "fivestone_bg.wasm";
const PLAY_WASM: &str = "play.wasm";
const LICENCES: &str = "licences.txt";

/// Each file's content, by its path.
type SiteContents = BTreeMap<String, Vec<u8>>;

#[derive(Serialize, Deserialize)]
struct Release {
    /// The hash of the whole site, taken while the service worker has [`BLANK_RELEASE`].
    version: String,
    /// The files that a browser keeps for use offline.
    files: Vec<String>,
}

/// `engine` is the folder with wasm-bindgen's output and the licence notices. `server` is the
/// address of the server that keeps the rooms.
pub(crate) fn write(folder: &Path, engine: &Path, server: Option<&str>, force: bool) -> Result<()> {
    let is_empty = !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    ensure!(
        is_empty || is_site(folder) || force,
        "{} holds other files: name a new or empty folder, or that of an earlier site",
        folder.display()
    );
    let earlier = read_unchanged(folder).unwrap_or_default();
    let mut outputs = Vec::new();
    for (name, content) in contents(engine, server)? {
        let path = folder.join(&name);
        if fs::read(&path).is_ok_and(|old| old == content) {
            continue;
        }
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent)
            .with_context(|| format!("cannot create {}", parent.display()))?;
        let may_replace = force || earlier.contains_key(&name);
        let output = Outputs::new(may_replace, None::<&Path>).file(&path);
        let failure = || format!("{} is not as scripts/site left it", folder.display());
        outputs.push((output.with_context(failure)?, content));
    }
    outputs
        .iter()
        .try_for_each(|(output, content)| output.write(content))
}

/// The site in `folder`, if its own hash shows that nobody has changed a file of it.
fn read_unchanged(folder: &Path) -> Option<SiteContents> {
    let worker = fs::read_to_string(folder.join(SERVICE_WORKER)).ok()?;
    let (json, _) = worker.split_once(RELEASE_START)?.1.split_once(';')?;
    let release: Release = serde_json::from_str(json).ok()?;
    let blank_worker = worker.replacen(json, BLANK_RELEASE, 1);
    let mut site = SiteContents::from([(SERVICE_WORKER.into(), blank_worker.into())]);
    let uncached = Rule::all()
        .map(network_path)
        .chain([format!("engine/{LICENCES}")]);
    for name in release.files.into_iter().chain(uncached) {
        // If the site was written with a file that is missing now, the hash differs.
        site.extend(fs::read(folder.join(&name)).map(|content| (name, content)));
    }
    (version(&site) == release.version).then_some(site)
}

pub(super) fn is_site(folder: &Path) -> bool {
    folder.join("engine").join(WASM).is_file()
}

fn contents(engine: &Path, server: Option<&str>) -> Result<SiteContents> {
    let page = assets::all().into_iter();
    let mut site: SiteContents = page
        .map(|(path, bytes)| (path.to_owned(), bytes.to_vec()))
        .collect();
    for name in [GLUE, WASM, PLAY_WASM, LICENCES] {
        let content = files::read_bytes(&engine.join(name))?;
        site.insert(format!("engine/{name}"), content);
    }
    let server = server.map(|address| address.trim_end_matches('/').to_owned() + "/");
    if let Some(address) = &server {
        let allowed = format!("connect-src 'self' {}", socket_origin(address)?);
        fill_in(&mut site, INDEX, "connect-src 'self'", &allowed)?;
    }
    for rule in Rule::all() {
        site.insert(network_path(rule), Weights::built_in(&[rule]).encode());
    }
    let is_download =
        |(path, _): &(&String, _)| path.ends_with(".wasm") || path.ends_with(".weights");
    let describe =
        |(path, bytes): (&String, &Vec<u8>)| (path.clone(), (bytes.len(), crc32fast::hash(bytes)));
    let configuration = PageConfiguration {
        downloads: site.iter().filter(is_download).map(describe).collect(),
        thinks_in_browser: true,
        server,
        watches_match: false,
    };
    site.insert(CONFIGURATION.into(), configuration.to_json().into());

    let mut cached: Vec<_> = site.keys().cloned().collect();
    // A browser fetches a network only when it needs it.
    cached.retain(|path| {
        path != SERVICE_WORKER && !path.ends_with(LICENCES) && !path.ends_with(".weights")
    });
    let release = serde_json::to_string(&Release {
        version: version(&site),
        files: cached,
    })?;
    fill_in(&mut site, SERVICE_WORKER, BLANK_RELEASE, &release)?;
    Ok(site)
}

fn network_path(rule: Rule) -> String {
    format!("weights/{rule}.weights")
}

fn version(site: &SiteContents) -> String {
    format!("{:016x}", fxhash::hash64(site))
}

fn fill_in(site: &mut SiteContents, path: &str, blank: &str, text: &str) -> Result<()> {
    let template = str::from_utf8(&site[path])?;
    ensure!(template.contains(blank), "{path} has no {blank}");
    site.insert(path.into(), template.replacen(blank, text, 1).into());
    Ok(())
}

/// The origin of a server's WebSockets, for the page's content security policy.
fn socket_origin(address: &str) -> Result<String> {
    // A policy cannot name an IPv6 address.
    let fits = |origin: &Origin| {
        matches!(&*origin.scheme, "http" | "https") && !origin.host.starts_with('[')
    };
    let Some(Origin { scheme, host, port }) = address.parse().ok().filter(fits) else {
        bail!("{address} is not an address like https://example.org/caro/");
    };
    let port = port.map(|port| format!(":{port}")).unwrap_or_default();
    Ok(format!("{}://{host}{port}", scheme.replace("http", "ws")))
}
