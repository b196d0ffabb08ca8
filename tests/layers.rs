//! Holds the layering of the source. It reads `src` in the working directory, without test code.
//!
//! It follows paths, so it does not see a call to a method that another file defines.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use syn::buffer::{Cursor, TokenBuffer};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, Visibility};

/// A module may use only those before it. The files directly in `engine` come after its folders.
const LAYERS: &str = "rules formats engine::order engine::random \
    engine::board engine::tactics engine::nnue engine::search engine::solver engine::levels engine \
    study session files svg jobs protocol terminal web arena training cli";
const CORE: &str = "rules formats engine study session";
/// Like the core, these leave it to `cli` to say which flag to use.
const WITHOUT_FLAGS: &str = "files svg jobs terminal arena";
const FILES_AND_TERMINAL: &str = "std::fs std::path std::process std::io::stdin std::io::stdout \
    std::io::stderr print! println! eprint! eprintln! dbg! directories indicatif ratatui tempfile";

/// What one module's code mentions. Paths are joined with `::`.
#[derive(Default)]
struct Module {
    file: String,
    /// Each name that `use` brings in, with its path.
    imports: BTreeMap<String, String>,
    /// The paths in its code and in its private imports. A re-export is not among them.
    paths: BTreeSet<String>,
    strings: Vec<String>,
}

impl Module {
    fn import(&mut self, prefix: &str, tree: &UseTree, is_private: bool) {
        let (item, name) = match tree {
            UseTree::Path(path) => {
                return self.import(&format!("{prefix}{}::", path.ident), &path.tree, is_private);
            }
            UseTree::Group(group) => {
                return (group.items.iter()).for_each(|tree| self.import(prefix, tree, is_private));
            }
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(rename) => (rename.ident.to_string(), Some(rename.rename.to_string())),
            UseTree::Glob(_) => ("*".into(), None),
        };
        let path = format!("{prefix}{item}").replace("::self", "");
        let name = name.unwrap_or_else(|| path.rsplit("::").next().unwrap().into());
        self.paths.extend(is_private.then(|| path.clone()));
        self.imports.insert(name, path);
    }

    /// The arguments of a macro or an attribute are bare tokens.
    fn scan(&mut self, mut cursor: Cursor) {
        let mut text = String::new();
        while let Some((token, next)) = cursor.token_tree() {
            match cursor.any_group() {
                Some((inside, ..)) => self.scan(inside),
                None if cursor.literal().is_some() => self.strings.push(token.to_string()),
                None => text += &token.to_string(),
            }
            text.push(' ');
            cursor = next;
        }
        let text = text.replace(" : : ", "::");
        let paths = text.split(' ').filter(|word| word.contains("::"));
        self.paths.extend(paths.map(String::from));
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(item) if is_test_only(&item.attrs) => {}
            Item::Fn(item) if is_test_only(&item.attrs) => {}
            Item::Impl(item) if is_test_only(&item.attrs) => {}
            Item::Use(item) => {
                self.import("", &item.tree, matches!(item.vis, Visibility::Inherited));
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_test_only(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_attribute(&mut self, attribute: &Attribute) {
        if let syn::Meta::List(list) = &attribute.meta {
            self.scan(TokenBuffer::new2(list.tokens.clone()).begin());
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let suffix = call.path.get_ident().map_or("", |_| "!");
        self.paths.insert(joined(&call.path) + suffix);
        self.scan(TokenBuffer::new2(call.tokens.clone()).begin());
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.insert(joined(path));
        visit::visit_path(self, path);
    }

    fn visit_lit_str(&mut self, string: &syn::LitStr) {
        self.strings.push(string.token().to_string());
    }
}

fn joined(path: &syn::Path) -> String {
    let names = path.segments.iter().map(|it| it.ident.to_string());
    names.collect::<Vec<_>>().join("::")
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().flat_map(|it| it.meta.require_list());
    lists.any(|list| {
        let condition = list.tokens.to_string().replace(' ', "");
        list.path.is_ident("cfg") && (condition == "test" || condition.starts_with("all(test,"))
    })
}

/// The modules by their paths, such as `crate::rules::game`.
#[derive(Default)]
struct Source(BTreeMap<String, Module>);

impl Source {
    fn read_file(&mut self, root: &Path, name: &str, file: &str) {
        let text = fs::read_to_string(root.join(file)).expect(file);
        self.read_items(root, name, file, &syn::parse_file(&text).expect(file).items);
    }

    fn read_items(&mut self, root: &Path, name: &str, file: &str, items: &[Item]) {
        self.0.entry(name.into()).or_default().file = file.into();
        for item in items {
            let Item::Mod(child) = item else {
                self.0.get_mut(name).unwrap().visit_item(item);
                continue;
            };
            let name = format!("{name}::{}", child.ident);
            let stem = name["crate".len()..].replace("r#", "").replace("::", "/");
            let (single, in_folder) = (format!("src{stem}.rs"), format!("src{stem}/mod.rs"));
            match &child.content {
                _ if is_test_only(&child.attrs) => {}
                Some((_, items)) => self.read_items(root, &name, file, items),
                None if root.join(&single).exists() => self.read_file(root, &name, &single),
                None => self.read_file(root, &name, &in_folder),
            }
        }
    }

    /// Follows `path` from the module `from`, through imports and re-exports. Returns the module
    /// where it ends and what is left of it: an item, a path into another crate, or nothing.
    fn resolve(&self, from: &str, path: &str) -> (String, String) {
        let (first, rest) = path.split_once("::").unwrap_or((path, ""));
        let child = format!("{from}::{first}");
        // After `use solve::solve`, the name alone is the function, and `solve::` is the module.
        let import = self.0[from].imports.get(first);
        let import = import.filter(|it| !is_under(it, first) || (rest.is_empty() && *it != first));
        match (first, import) {
            ("crate", _) => self.resolve("crate", rest),
            ("self", _) => self.resolve(from, rest),
            ("super", _) => self.resolve(from.rsplit_once("::").unwrap().0, rest),
            ("*", _) => (from.into(), path.into()),
            (_, Some(import)) => self.resolve(from, &path.replacen(first, import, 1)),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            _ => (from.into(), path.into()),
        }
    }
}

fn is_under(path: &str, parent: &str) -> bool {
    let rest = path.strip_prefix(parent);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

/// The place of the first name in `list` that `path` is under.
fn place_in(list: &str, path: &str) -> Option<usize> {
    let path = path.trim_start_matches("crate::");
    list.split(' ').position(|name| is_under(path, name))
}

/// A flag alone is an argument for another program, not a message.
fn names_a_flag(string: &str) -> bool {
    let mut words = string.split(|it: char| !it.is_alphanumeric() && !"-{".contains(it));
    string.contains(' ')
        && words.any(|word| matches!(word.as_bytes(), [b'-', b'-', b'a'..=b'z' | b'{', ..]))
}

/// For each file, the files that it uses, each with one item that it takes from there.
type Uses<'a> = BTreeMap<&'a str, BTreeMap<&'a str, String>>;

/// The shortest cycle in which `first` uses `second`, with the files in the order of use.
fn cycle<'a>(uses: &Uses<'a>, first: &'a str, second: &'a str) -> Option<Vec<&'a str>> {
    let (mut routes, mut seen) = (VecDeque::from([vec![second]]), BTreeSet::new());
    loop {
        let route = routes.pop_front()?;
        let last = route[route.len() - 1];
        if last == first {
            return Some(route);
        }
        let next = uses.get(last).into_iter().flat_map(BTreeMap::keys);
        let unseen = next.filter(|&&file| seen.insert(file));
        routes.extend(unseen.map(|&file| [&route[..], &[file]].concat()));
    }
}

fn offences(root: &Path) -> BTreeSet<String> {
    let mut source = Source::default();
    source.read_file(root, "crate", "src/lib.rs");
    let (mut offences, mut uses) = (BTreeSet::new(), Uses::new());
    for (name, module) in source.0.iter().filter(|(name, _)| *name != "crate") {
        let (file, layer) = (&*module.file, place_in(LAYERS, name));
        let is_core = place_in(CORE, name).is_some();
        let mut report = |offence| offences.insert(format!("{file} {offence}"));
        if layer.is_none() {
            report("is in no layer".into());
        }
        for path in module.paths.iter().chain(module.imports.values()) {
            let (owner, item) = source.resolve(name, path);
            let other = &*source.0[&owner].file;
            if layer.is_some() && place_in(LAYERS, &owner) > layer {
                report(format!("uses {other}, of a later layer"));
            }
            if is_under(&item, "clap") && !is_under(name, "crate::cli") {
                report("uses clap".into());
            }
            if is_core && place_in(FILES_AND_TERMINAL, &item).is_some() {
                report(format!("is in the core, and uses {item}"));
            }
            if other != file && !item.is_empty() && module.paths.contains(path) {
                uses.entry(file).or_default().entry(other).or_insert(item);
            }
        }
        if is_core || place_in(WITHOUT_FLAGS, name).is_some() {
            for string in module.strings.iter().filter(|string| names_a_flag(string)) {
                report(format!("names a flag in {string}"));
            }
        }
    }
    for (&first, seconds) in &uses {
        for mut files in seconds.keys().filter_map(|it| cycle(&uses, first, it)) {
            // The same cycle is found from each of its files, so start it at the same one.
            let start = (0..files.len()).min_by_key(|&index| files[index]).unwrap();
            files.rotate_left(start);
            files.push(files[0]);
            let step = |&[user, used]: &[&str; 2]| format!("{user} ({})", uses[user][used]);
            let steps: Vec<_> = files.array_windows().map(step).collect();
            offences.insert(format!("cycle: {} -> {}", steps.join(" -> "), files[0]));
        }
    }
    offences
}

#[test]
fn the_source_keeps_to_its_layers() {
    let offences = Vec::from_iter(offences(Path::new(".")));
    assert!(offences.is_empty(), "\n{}\n", offences.join("\n"));
}

#[test]
fn each_kind_of_offence_is_found_and_nothing_else() {
    let root = tempfile::tempdir().unwrap();
    for (file, text) in [
        (
            "lib.rs",
            "mod rules; mod engine; mod web; mod arena; mod cli; mod stray; pub use web::Page;",
        ),
        (
            "rules.rs",
            r#"use std::{fs, io}; #[cfg_attr(all(), derive(clap::ValueEnum))] struct Rows;
            /// A comment may name --rows.
            fn show(_: crate::Page) { println!("h8--i9 -- {:?}", io::stdin()); }
            #[cfg(test)] fn helper() { crate::cli::run("--rows") }
            #[cfg(test)] mod tests;"#,
        ),
        ("engine/mod.rs", "mod search; mod solver;"),
        ("engine/search.rs", "use super::solver::Proof;"),
        ("engine/solver.rs", "pub struct Proof;"),
        ("stray.rs", ""),
        (
            "web/mod.rs",
            "mod a; mod b; mod c; pub use a::A; pub use b::make; pub struct Page; use c::C;",
        ),
        ("web/a.rs", "pub struct A(Vec<super::c::C>);"),
        ("web/b.rs", "use crate::web::A as First; pub fn make() {}"),
        (
            "web/c.rs",
            "use crate::web::{self, Page}; pub struct C; fn f() { vec![web::make()]; }",
        ),
        ("arena.rs", r#"fn f() { bail!("add --size 19") }"#),
        (
            "cli.rs",
            r#"use clap::Parser; const HELP: &str = "--size";"#,
        ),
    ] {
        let path = root.path().join("src").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let expected = [
        "cycle: src/web/a.rs (C) -> src/web/c.rs (make) -> src/web/b.rs (A) -> src/web/a.rs",
        "cycle: src/web/c.rs (Page) -> src/web/mod.rs (C) -> src/web/c.rs",
        "src/arena.rs names a flag in \"add --size 19\"",
        "src/engine/search.rs uses src/engine/solver.rs, of a later layer",
        "src/rules.rs is in the core, and uses println!",
        "src/rules.rs is in the core, and uses std::fs",
        "src/rules.rs is in the core, and uses std::io::stdin",
        "src/rules.rs uses clap",
        "src/rules.rs uses src/web/mod.rs, of a later layer",
        "src/stray.rs is in no layer",
    ];
    assert_eq!(Vec::from_iter(offences(root.path())), expected);
}
