//! The files of one language, whether they are built in or the operator's.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Mutex, PoisonError},
};

use include_dir::{Dir, include_dir};

pub static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The file that makes a folder a language. Every other TOML file holds phrases.
pub const PROFILE: &str = "language.toml";

/// The text of each file, by its path within a language's folder.
pub type Files = BTreeMap<String, String>;

pub struct Folder {
    source: Source,
    /// A file is parsed when one of its phrases is first wanted, since `deliver` lives for one mail and needs few.
    parsed: Mutex<Phrases>,
}

enum Source {
    BuiltIn(&'static Dir<'static>),
    Own(Files),
}

#[derive(Default)]
pub struct Phrases {
    pub by_name: BTreeMap<String, Template>,
    /// Each file that could not be read in full, and why.
    pub faults: Vec<(String, String)>,
    files: BTreeSet<String>,
}

#[derive(Clone)]
pub struct Template {
    pub file: String,
    pub source: String,
}

/// A file that all languages share, such as `letter.txt` or `web/board.html`.
pub fn shared_file(path: &str) -> Option<&'static str> {
    let mut files = TEMPLATES.files().chain(TEMPLATES.dirs().flat_map(Dir::files));
    files.find(|file| file.path().as_os_str() == path)?.contents_utf8()
}

/// The name and contents of each file in a folder of `templates/`.
pub fn files_in(folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let files = TEMPLATES.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents())))
}

pub fn built_in_codes() -> impl Iterator<Item = &'static str> {
    let languages = TEMPLATES.dirs().filter(|dir| dir.files().any(|file| file.path().ends_with(PROFILE)));
    languages.filter_map(|dir| dir.path().to_str())
}

impl Folder {
    pub fn built_in(code: &str) -> Option<Self> {
        let dir = TEMPLATES.dirs().find(|dir| dir.path().as_os_str() == code)?;
        Some(Self { source: Source::BuiltIn(dir), parsed: Mutex::default() })
    }

    pub fn own(files: Files) -> Self {
        Self { source: Source::Own(files), parsed: Mutex::default() }
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.source, Source::BuiltIn(_))
    }

    pub fn file(&self, path: &str) -> Option<&str> {
        self.files().find(|&(each, _)| each == path).and_then(|(_, text)| str::from_utf8(text).ok())
    }

    pub fn paths(&self) -> Vec<&str> {
        self.files().map(|(path, _)| path).collect()
    }

    /// Each path, with the contents.
    fn files(&self) -> Box<dyn Iterator<Item = (&str, &[u8])> + '_> {
        match &self.source {
            Source::BuiltIn(dir) => {
                let files = dir.files().chain(dir.dirs().flat_map(Dir::files));
                Box::new(files.filter_map(|file| Some((file.path().to_str()?.split_once('/')?.1, file.contents()))))
            }
            Source::Own(files) => Box::new(files.iter().map(|(path, text)| (path.as_str(), text.as_bytes()))),
        }
    }

    pub fn phrase(&self, name: &str) -> Result<Option<String>, String> {
        let mut parsed = self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if !parsed.by_name.contains_key(name) {
            // An operator may space or quote a name in any way, so all their files count as holding it.
            let definition = if self.is_built_in() { format!("{name} = ") } else { String::new() };
            self.phrase_files()
                .filter(|(_, text)| text.contains(&definition))
                .for_each(|(path, text)| parsed.add(path, text));
        }
        match (parsed.by_name.get(name), parsed.faults.first()) {
            (None, Some((file, fault))) => Err(format!("{file}: {fault}")),
            (found, _) => Ok(found.map(|template| template.source.clone())),
        }
    }

    pub fn all_phrases(&self) -> Phrases {
        let mut phrases = Phrases::default();
        self.phrase_files().for_each(|(path, text)| phrases.add(path, text));
        phrases
    }

    fn phrase_files(&self) -> impl Iterator<Item = (&str, &str)> {
        let files = self.files().filter(|&(path, _)| path.ends_with(".toml") && path != PROFILE);
        files.filter_map(|(path, text)| Some((path, str::from_utf8(text).ok()?)))
    }
}

impl Phrases {
    /// Parses a file, unless that has been done.
    fn add(&mut self, file: &str, text: &str) {
        if !self.files.insert(file.into()) {
            return;
        }
        let sources = toml::from_str::<BTreeMap<String, String>>(text);
        let sources = sources.map_err(|error| self.faults.push((file.into(), error.to_string())));
        for (name, source) in sources.unwrap_or_default() {
            if let Some(other) = self.by_name.insert(name.clone(), Template { file: file.into(), source }) {
                self.faults.push((file.into(), format!("{name} is also in {}; keep one", other.file)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_phrase_is_written_so_that_its_file_can_be_found() {
        for code in built_in_codes() {
            let folder = Folder::built_in(code).unwrap();
            for (name, Template { file, .. }) in folder.all_phrases().by_name {
                assert!(folder.file(&file).unwrap().contains(&format!("{name} = ")), "{code}/{file}: {name}");
            }
        }
    }
}
