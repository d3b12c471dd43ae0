//! Reads the operator's folder of languages. `text/audit.rs` judges what the files say.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use super::section::Mistake;
use crate::text::{Files, Languages};

/// A copy of our own `templates/` has these beside its languages.
const NOT_LANGUAGES: [&str; 2] = ["demo", "web"];
const LARGEST_FILE: u64 = 1 << 20;

/// The built-in languages, with the changes and additions in `folder`.
pub fn read_languages(folder: &Path) -> Result<Languages, Mistake> {
    let mut own = BTreeMap::new();
    for (name, path) in entries(folder)? {
        if path.is_dir() && !NOT_LANGUAGES.contains(&name.as_str()) {
            if !is_code(&name) {
                return Err(format!("{} is not named by a language's code, such as nl or pt-br", path.display()));
            }
            own.insert(name.to_ascii_lowercase(), files(&path)?);
        } else if name.ends_with(".toml") {
            return Err(format!("{} belongs in the folder of its language, such as en", path.display()));
        }
    }
    Ok(Languages::with(own))
}

fn is_code(name: &str) -> bool {
    let mut parts = name.split('-');
    parts
        .next()
        .is_some_and(|first| (2..=3).contains(&first.len()) && first.bytes().all(|byte| byte.is_ascii_alphabetic()))
        && parts.all(|part| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

/// Those in a folder and in its folders.
fn files(folder: &Path) -> Result<Files, Mistake> {
    let mut found = Vec::new();
    for (name, path) in entries(folder)? {
        if path.is_dir() {
            found.extend(entries(&path)?.into_iter().map(|(inner, path)| (format!("{name}/{inner}"), path)));
        } else {
            found.push((name, path));
        }
    }
    found.retain(|(name, _)| [".toml", ".md", ".txt"].iter().any(|ending| name.ends_with(ending)));
    found.into_iter().map(|(name, path)| Ok((name, text(&path)?))).collect()
}

fn text(path: &Path) -> Result<String, Mistake> {
    if !fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= LARGEST_FILE) {
        return Err(format!("{} is not a plain file of at most 1 MB", path.display()));
    }
    let bytes = fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.replace("\r\n", "\n")),
        _ => Err(format!("{} is not UTF-8 text; save it as UTF-8", path.display())),
    }
}

/// Less the hidden ones, which editors leave behind.
fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>, Mistake> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(|error| format!("cannot read the folder {}: {error}", folder.display()))?;
    let named = entries.iter().map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()));
    Ok(named.filter(|(name, _)| !name.starts_with('.')).collect())
}
