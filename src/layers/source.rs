//! The paths that each module names. Modules and paths are both written with slashes, as in `club/seeks`.

use std::{collections::BTreeMap, fs, path::Path};

/// Files and folders that only tests use, and the two files above all layers.
const LEFT_OUT: &str = "tests testing conformance real_mail scenarios layers lib main";

pub struct Source(BTreeMap<String, Paths>);

struct Paths {
    imported: Vec<String>,
    /// By the module's own code, which leaves out what it only passes on.
    needed: Vec<String>,
    /// Every name in its code.
    words: Vec<String>,
}

impl Source {
    pub fn new<T: AsRef<str>>(modules: impl IntoIterator<Item = (T, T)>) -> Self {
        Self(modules.into_iter().map(|(name, text)| (name.as_ref().into(), paths_in(text.as_ref()))).collect())
    }

    pub fn of_this_crate() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let (mut modules, mut waiting) = (Vec::new(), vec![root.clone()]);
        while let Some(path) = waiting.pop() {
            let name = path.strip_prefix(&root).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
            if name.ends_with("_tests") || LEFT_OUT.split(' ').any(|stem| path.file_stem().unwrap() == stem) {
                continue;
            } else if path.is_dir() {
                waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                modules.push((name.trim_end_matches("/mod").into(), fs::read_to_string(path).unwrap()));
            }
        }
        Self::new::<String>(modules)
    }

    pub fn paths(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().flat_map(|(module, paths)| paths.needed.iter().map(|path| (module.as_str(), path.as_str())))
    }

    pub fn modules_naming(&self, name: &str) -> impl Iterator<Item = &str> {
        let naming = self.0.iter().filter(move |(_, paths)| paths.words.iter().any(|word| word == name));
        naming.map(|(module, _)| module.as_str())
    }

    /// The module that defines what `path` means in `module`, through any re-exports. `None` outside the crate.
    pub fn home(&self, module: &str, path: &str) -> Option<String> {
        let mut here = module.to_owned();
        for (index, name) in path.split('/').enumerate() {
            let child = format!("{here}/{name}").trim_start_matches('/').to_owned();
            here = match name {
                "crate" => String::new(),
                "self" => here,
                "super" => here.rsplit_once('/').map_or("", |(parent, _)| parent).into(),
                _ if self.0.contains_key(&child) => child,
                _ if index == 0 => return None,
                _ => {
                    let import = self.0.get(&here)?.imported.iter().find(|path| path.ends_with(&format!("/{name}")));
                    return import.and_then(|path| self.home(&here, path)).or(Some(here));
                }
            };
        }
        Some(here)
    }
}

fn paths_in(text: &str) -> Paths {
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: Vec<_> = text.lines().map(|line| line.split("//").next().unwrap()).collect();
    let code = code.join(" ").replace('/', " ").replace("::", "/");
    let is_in_path = |each: char| each.is_alphanumeric() || "_/".contains(each);
    // `groups` holds the prefixes of the braces that are open in a `use`.
    let (mut groups, mut is_in_use) = (Vec::<String>::new(), false);
    let (mut imported, mut needed, mut words) = (Vec::new(), Vec::new(), Vec::new());
    for piece in code.split_inclusive(|each| !is_in_path(each)) {
        let word = piece.trim_end_matches(|each| !is_in_path(each));
        is_in_use |= piece == "use ";
        if is_in_use && piece.ends_with('{') {
            groups.push(word.into());
        } else if word.contains('/') || !word.is_empty() && !groups.is_empty() {
            let paths = if is_in_use { &mut imported } else { &mut needed };
            paths.push((groups.concat() + word).trim_end_matches("/self").to_owned());
        }
        if !is_in_use {
            words.extend(word.split('/'));
        } else if piece.ends_with('}') {
            groups.pop();
        }
        is_in_use &= !piece.ends_with(';');
    }
    // A trait is imported without being named again, so only a path into a child can be a mere re-export.
    let is_passed_on = |path: &str| {
        let child = path.trim_start_matches("self/").split('/').next().unwrap();
        let is_named = words.windows(2).any(|pair| pair[0] != "mod" && path.rsplit('/').next() == Some(pair[1]));
        code.contains(&format!("mod {child};")) && !is_named
    };
    needed.extend(imported.iter().filter(|path| !is_passed_on(path)).cloned());
    Paths { imported, needed, words: words.into_iter().map(String::from).collect() }
}
