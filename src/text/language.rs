//! One language. Nothing of it is read until it is used, since `deliver` lives for one mail.

use std::{fmt, sync::OnceLock};

use minijinja::Environment;

use super::{
    folder::{Folder, PROFILE},
    profile::Profile,
    vocabulary::Vocabulary,
};

pub const ENGLISH: &str = "en";

#[derive(Clone, Copy)]
pub struct Language(pub(super) &'static Contents);

pub(super) struct Contents {
    code: String,
    /// The built-in folder, then the operator's, which overrides it.
    pub folders: Vec<Folder>,
    /// Where to turn for a phrase that this language lacks.
    pub stand_in: Option<Language>,
    pub environment: OnceLock<Environment<'static>>,
    profile: OnceLock<Profile>,
    vocabulary: OnceLock<Vocabulary>,
}

impl Language {
    /// A language lasts as long as the program, which reads its configuration once.
    pub(super) fn new(code: &str, folders: Vec<Folder>, stand_in: Option<Self>) -> Self {
        let (environment, profile, vocabulary) = Default::default();
        Self(Box::leak(Box::new(Contents { code: code.into(), folders, stand_in, environment, profile, vocabulary })))
    }

    /// As it is built in, for what never changes: headers, board subjects, records, JSON and the command line.
    pub fn english() -> Self {
        static BUILT_IN: OnceLock<Language> = OnceLock::new();
        *BUILT_IN.get_or_init(|| Self::new(ENGLISH, Vec::from_iter(Folder::built_in(ENGLISH)), None))
    }

    pub fn code(self) -> &'static str {
        &self.0.code
    }

    /// Tells apart two languages of one code, such as English with and without the operator's changes.
    pub fn id(self) -> usize {
        std::ptr::from_ref(self.0).addr()
    }

    pub fn is_english(self) -> bool {
        self.code() == ENGLISH
    }

    /// Whether the operator's folder has anything for it.
    pub fn has_own_files(self) -> bool {
        !self.0.folders.iter().all(Folder::is_built_in)
    }

    /// What its speakers call it.
    pub fn name(self) -> &'static str {
        Some(self.profile().name.as_str()).filter(|name| !name.is_empty()).unwrap_or(self.code())
    }

    /// A file of its own, such as `help/guide.md`.
    pub fn file(self, path: &str) -> Option<&'static str> {
        self.0.folders.iter().rev().find_map(|folder| folder.file(path))
    }

    /// The title of a game or a guide, from the English one.
    pub fn title(self, english: &str) -> &str {
        self.profile().titles.get(english).map_or(english, String::as_str)
    }

    /// The marks that open and close what a player might type.
    pub fn quotes(self) -> [&'static str; 2] {
        self.profile().quotes.as_ref().map_or(["\""; 2], |[open, close]| [open.as_str(), close.as_str()])
    }

    /// What its speakers type for an English command.
    pub fn own_word(self, english: &str) -> &str {
        let Profile { commands, parts, .. } = self.profile();
        commands.get(english).or(parts.get(english)).and_then(|words| words.first()).map_or(english, String::as_str)
    }

    /// The English letter of each chess piece, and the language's own.
    pub fn chess_letters(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.profile().letters.iter().map(|(english, own)| (english.as_str(), own.as_str()))
    }

    pub fn vocabulary(self) -> &'static Vocabulary {
        self.0.vocabulary.get_or_init(|| Vocabulary::of(self.profile()))
    }

    /// A faulty one is named at start-up.
    pub(super) fn profile(self) -> &'static Profile {
        self.0.profile.get_or_init(|| self.read_profile().unwrap_or_default())
    }

    pub(super) fn read_profile(self) -> Result<Profile, toml::de::Error> {
        Profile::read(self.0.folders.iter().filter_map(|folder| folder.file(PROFILE)))
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.code() == other.code()
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.code())
    }
}
