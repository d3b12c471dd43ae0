//! The files of one language, whether they are built in or the operator's.

use std::{collections::BTreeMap, sync::OnceLock};

use include_dir::{Dir, include_dir};

pub static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The file that makes a folder a language. Every other TOML file holds phrases.
pub const PROFILE: &str = "language.toml";

/// The text of each file, by its path within a language's folder.
pub type Files = BTreeMap<String, String>;

pub struct Folder {
    source: Source,
    /// Those that are read at the first use: all of an operator's, and all but the games' of a built-in folder.
    common: OnceLock<Phrases>,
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
}

#[derive(Clone)]
pub struct Template {
    pub file: String,
    pub source: String,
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
        Some(Self { source: Source::BuiltIn(dir), common: OnceLock::new() })
    }

    pub fn own(files: Files) -> Self {
        Self { source: Source::Own(files), common: OnceLock::new() }
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.source, Source::BuiltIn(_))
    }

    pub fn file(&self, path: &str) -> Option<&str> {
        match &self.source {
            Source::BuiltIn(dir) => dir.get_file(dir.path().join(path))?.contents_utf8(),
            Source::Own(files) => files.get(path).map(String::as_str),
        }
    }

    pub fn paths(&self) -> Vec<&str> {
        match &self.source {
            Source::BuiltIn(dir) => {
                let files = dir.files().chain(dir.dirs().flat_map(Dir::files));
                files.filter_map(|file| file.path().strip_prefix(dir.path()).ok()?.to_str()).collect()
            }
            Source::Own(files) => files.keys().map(String::as_str).collect(),
        }
    }

    /// A built-in `chess_stalemate` is in `games/chess.toml`, which is read only when chess is played.
    pub fn phrase(&self, name: &str) -> Result<Option<String>, String> {
        let find = |phrases: &Phrases| match (phrases.by_name.get(name), phrases.faults.first()) {
            (None, Some((file, fault))) => Err(format!("{file}: {fault}")),
            (found, _) => Ok(found.map(|template| template.source.clone())),
        };
        let of_game = format!("games/{}.toml", name.split('_').next().unwrap_or_default());
        if self.is_built_in() && self.file(&of_game).is_some() {
            return find(&self.read(|path| path == of_game));
        }
        find(self.common.get_or_init(|| self.read(|path| !self.is_built_in() || !path.starts_with("games/"))))
    }

    pub fn all_phrases(&self) -> Phrases {
        self.read(|_| true)
    }

    fn read(&self, is_wanted: impl Fn(&str) -> bool) -> Phrases {
        let mut phrases = Phrases::default();
        for file in
            self.paths().into_iter().filter(|&path| path.ends_with(".toml") && path != PROFILE && is_wanted(path))
        {
            let sources = toml::from_str::<BTreeMap<String, String>>(self.file(file).unwrap_or_default());
            let sources = sources.map_err(|error| phrases.faults.push((file.into(), error.to_string())));
            for (name, source) in sources.unwrap_or_default() {
                if let Some(other) = phrases.by_name.insert(name.clone(), Template { file: file.into(), source }) {
                    phrases.faults.push((file.into(), format!("{name} is also in {}; keep one", other.file)));
                }
            }
        }
        phrases
    }
}
