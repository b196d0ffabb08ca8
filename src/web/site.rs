//! Puts the static site together: the page, the WebAssembly build, and a network for each rule.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use axum::http::Uri;
use serde_json::json;

use super::assets::{self, CONFIGURATION, INDEX};
use crate::{Rule, Weights, files};

const SERVICE_WORKER: &str = "service-worker.js";
/// What wasm-bindgen writes. A folder that has the second is a site.
pub(super) const ENGINE: [&str; 2] = ["fivestone.js", "fivestone_bg.wasm"];

/// `engine` is the folder with wasm-bindgen's output, and `server` the one with the rooms.
pub(crate) fn write(folder: &Path, engine: &Path, server: Option<&str>) -> Result<()> {
    let is_empty = !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    ensure!(
        is_empty || is_site(folder),
        "{} holds other files: name a new or empty folder, or that of an earlier site",
        folder.display()
    );
    for (path, content) in contents(engine, server)? {
        let path = folder.join(path);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent)
            .with_context(|| format!("cannot create {}", parent.display()))?;
        files::write(&path, content)?;
    }
    Ok(())
}

pub(super) fn is_site(folder: &Path) -> bool {
    folder.join("engine").join(ENGINE[1]).is_file()
}

fn contents(engine: &Path, server: Option<&str>) -> Result<BTreeMap<String, Vec<u8>>> {
    let page = assets::all().into_iter();
    let mut site: BTreeMap<_, _> = page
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
        site.insert(
            format!("weights/{rule}.weights"),
            Weights::built_in(&[rule]).encode(),
        );
    }
    let release =
        json!({ "version": format!("{:016x}", fxhash::hash64(&site)), "files": essentials });
    let blank = r#"{ version: "", files: [] }"#;
    fill_in(&mut site, SERVICE_WORKER, blank, &release.to_string())?;
    Ok(site)
}

fn fill_in(
    site: &mut BTreeMap<String, Vec<u8>>,
    path: &str,
    blank: &str,
    text: &str,
) -> Result<()> {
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
