//! The page's files, embedded.

use include_dir::{Dir, File, include_dir};
use serde_json::json;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

pub(super) const INDEX: &str = "index.html";
/// Tells the page where its engine and its rooms are.
pub(super) const CONFIGURATION: &str = "configuration.json";

pub(super) fn find(path: &str) -> Option<&'static [u8]> {
    PAGE.get_file(path).map(File::contents)
}

/// Each with its path. Type declarations are for the checker alone.
pub(super) fn all() -> Vec<(&'static str, &'static [u8])> {
    let (mut folders, mut files) = (vec![&PAGE], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(
            folder
                .files()
                .filter_map(|file| Some((file.path().to_str()?, file.contents()))),
        );
    }
    files.retain(|(path, _)| !path.ends_with(".d.ts"));
    files
}

/// `server` is the address of the one with the rooms, which may be relative to the page.
pub(super) fn configuration(thinks_in_browser: bool, server: Option<&str>) -> String {
    json!({ "thinksInBrowser": thinks_in_browser, "server": server }).to_string()
}
