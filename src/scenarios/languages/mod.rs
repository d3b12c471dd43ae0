//! Playing in other languages. The club has the slices in `tests/data/languages/` beside the built-in ones.

mod choosing;
mod folders;
mod naming;
mod safety;
mod talk;
mod typing;

use std::{path::Path, sync::LazyLock};

use super::harness::{Letter, Mail, TestClub};
use crate::{config::read_languages, text::Languages};

const GERMAN: &str = "de-at";
const JAPANESE: &str = "ja-jp";
const SPANISH: &str = "es-mx";

static LANGUAGES: LazyLock<Languages> =
    LazyLock::new(|| read_languages(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/languages")).unwrap());

async fn club() -> TestClub {
    let mut club = TestClub::with_website().await;
    club.server.config.languages = *LANGUAGES;
    club
}

/// A newcomer's first mail, from a program that states its language.
fn written_in(code: &str, from: &str, subject: &str) -> Mail {
    let (body, headers) = (String::new(), format!("Content-Language: {code}\r\n"));
    Mail { from: from.into(), subject: subject.into(), body, headers }
}

/// Chess between two who read this language, after these moves. Returns the turn of whoever is to move.
async fn chess_after(club: &mut TestClub, code: &str, moves: &str) -> Letter {
    let (_, invitation) = club.invite(&format!("chess -language={code} -moves={moves}"), "yes").await;
    club.reply(&invitation, "accept").await;
    let turn = club.take("alice", "turn");
    club.unread.clear();
    turn
}
