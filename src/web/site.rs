//! Puts the static site together: the page, the WebAssembly build, and a network for each rule.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use axum::http::Uri;
use serde::{Deserialize, Serialize};

use super::assets::{self, CONFIGURATION, INDEX};
use crate::files::Outputs;
use crate::{Rule, Weights, files};

const SERVICE_WORKER: &str = "service-worker.js";
/// Where the service worker is told its `Release`.
const RELEASE_START: &str = "const RELEASE = ";
const BLANK_RELEASE: &str = r#"{ version: "", files: [] }"#;
/// What wasm-bindgen writes. A folder that has the second is a site.
pub(super) const ENGINE: [&str; 2] = ["fivestone.js", "fivestone_bg.wasm"];

/// By path: a file's content.
type Site = BTreeMap<String, Vec<u8>>;

#[derive(Serialize, Deserialize)]
struct Release {
    /// The hash of the whole site, with this part left blank.
    version: String,
    /// Those that are kept from the first visit on: all but the service worker and the networks.
    files: Vec<String>,
}

/// `engine` is the folder with wasm-bindgen's output, and `server` the one with the rooms.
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
fn read_unchanged(folder: &Path) -> Option<Site> {
    let worker = fs::read_to_string(folder.join(SERVICE_WORKER)).ok()?;
    let (json, _) = worker.split_once(RELEASE_START)?.1.split_once(';')?;
    let release: Release = serde_json::from_str(json).ok()?;
    let blank_worker = worker.replacen(json, BLANK_RELEASE, 1);
    let mut site = Site::from([(SERVICE_WORKER.into(), blank_worker.into())]);
    for name in release
        .files
        .into_iter()
        .chain(Rule::all().map(network_path))
    {
        let content = fs::read(folder.join(&name)).ok()?;
        site.insert(name, content);
    }
    (version(&site) == release.version).then_some(site)
}

pub(super) fn is_site(folder: &Path) -> bool {
    folder.join("engine").join(ENGINE[1]).is_file()
}

fn contents(engine: &Path, server: Option<&str>) -> Result<Site> {
    let page = assets::all().into_iter();
    let mut site: Site = page
        .map(|(path, bytes)| (path.to_owned(), bytes.to_vec()))
        .collect();
    for name in ENGINE {
        site.insert(
            format!("engine/{name}"),
            files::read_bytes(&engine.join(name))?,
        );
    }
    let server = server.map(|address| address.trim_end_matches('/').to_owned() + "/");
    let configuration = assets::configuration(true, server.as_deref());
    site.insert(CONFIGURATION.into(), configuration.into());
    if let Some(address) = &server {
        let allowed = format!("connect-src 'self' {}", socket_origin(address)?);
        fill_in(&mut site, INDEX, "connect-src 'self'", &allowed)?;
    }

    // The networks are kept only once they are asked for.
    let essentials: Vec<_> = site
        .keys()
        .filter(|path| *path != SERVICE_WORKER)
        .cloned()
        .collect();
    for rule in Rule::all() {
        site.insert(network_path(rule), Weights::built_in(&[rule]).encode());
    }
    let release = serde_json::to_string(&Release {
        version: version(&site),
        files: essentials,
    })?;
    fill_in(&mut site, SERVICE_WORKER, BLANK_RELEASE, &release)?;
    Ok(site)
}

fn network_path(rule: Rule) -> String {
    format!("weights/{rule}.weights")
}

fn version(site: &Site) -> String {
    format!("{:016x}", fxhash::hash64(site))
}

fn fill_in(site: &mut Site, path: &str, blank: &str, text: &str) -> Result<()> {
    let content = site
        .get_mut(path)
        .with_context(|| format!("the page has no {path}"))?;
    let template = str::from_utf8(content)?;
    ensure!(template.contains(blank), "{path} has no {blank}");
    *content = template.replacen(blank, text, 1).into();
    Ok(())
}

/// The origin of a server's WebSockets, in characters that are safe in the page's policy.
fn socket_origin(address: &str) -> Result<String> {
    let origin = |uri: Uri| {
        let scheme = match uri.scheme_str()? {
            "http" => "ws",
            "https" => "wss",
            _ => return None,
        };
        let host = uri.authority()?.as_str();
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".-:".contains(&byte);
        host.bytes()
            .all(is_plain)
            .then(|| format!("{scheme}://{host}"))
    };
    let origin = address.parse().ok().and_then(origin);
    origin.with_context(|| format!("{address} is not an address like https://example.org/caro/"))
}
