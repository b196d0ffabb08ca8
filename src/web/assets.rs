//! The page's files, embedded in the program.

use std::collections::BTreeMap;

use include_dir::{Dir, File, include_dir};
use serde::{Deserialize, Serialize};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

pub(super) const INDEX: &str = "index.html";
/// Tells the page where its engine and its rooms are.
pub(super) const CONFIGURATION: &str = "configuration.json";

pub(super) fn find(path: &str) -> Option<&'static [u8]> {
    PAGE.get_file(path).map(File::contents)
}

/// Every file with its path, except the type declarations, which no browser needs.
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

/// The content of [`CONFIGURATION`]. The address of the rooms' server may be relative to the page.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub(super) struct PageConfiguration {
    pub thinks_in_browser: bool,
    pub server: Option<String>,
    /// Whether the server has a match to show, and runs no search.
    pub watches_match: bool,
    /// The size in bytes and the checksum of each file that the engine downloads, by its path.
    pub downloads: BTreeMap<String, (usize, u32)>,
}

impl PageConfiguration {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("its keys are all text")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use regex::Regex;

    use super::*;

    fn resolve(import: &str, importer: &str) -> String {
        let mut parts: Vec<_> = importer.split('/').collect();
        parts.pop();
        for part in import.split('/') {
            match part {
                "." => {}
                ".." => drop(parts.pop()),
                name => parts.push(name),
            }
        }
        parts.join("/")
    }

    #[test]
    fn no_modules_of_the_page_import_each_other() {
        let import = Regex::new(r#"from "(\.[^"]+)""#).unwrap();
        let mut imports = HashMap::new();
        for (path, content) in all().into_iter().filter(|(path, _)| path.ends_with(".js")) {
            let found = import.captures_iter(str::from_utf8(content).unwrap());
            let names: Vec<_> = found.map(|found| resolve(&found[1], path)).collect();
            imports.insert(path.to_owned(), names);
        }
        assert!(imports["play/screen.js"].contains(&"dom.js".to_owned()));
        // Removing modules that import none of the others leaves only cycles and their users.
        let is_left = |imports: &HashMap<_, _>, name: &String| imports.contains_key(name);
        while let Some((leaf, _)) =
            (imports.iter()).find(|(_, names)| !names.iter().any(|name| is_left(&imports, name)))
        {
            imports.remove(&leaf.clone());
        }
        assert!(imports.is_empty(), "a cycle among {:?}", imports.keys());
    }
}
