//! The games on offer. Each is a file or folder here with its rules and its computer player's heuristics, one line in
//! [`REGISTRY`], its words in `templates/en/games/` and a help page in `docs/games/`.

pub mod amazons;
pub mod antichess;
pub mod atarigo;
pub mod ataxx;
pub mod atomic;
pub mod backgammon;
pub mod boogers;
#[cfg(test)]
mod bot_tests;
pub mod breakthrough;
pub mod checkers;
pub mod chess;
pub mod chinesecheckers;
#[cfg(test)]
mod conformance;
pub mod connect4;
pub mod crazyhouse;
pub mod cribbage;
pub mod darkchess;
pub mod dots;
pub mod draughts;
pub mod family;
pub mod ginrummy;
pub mod go;
pub mod gomoku;
pub mod goofspiel;
pub mod hex;
pub mod hexxagon;
pub mod kriegspiel;
#[cfg(test)]
mod leak_tests;
pub mod liarsdice;
pub mod loa;
pub mod mancala;
pub mod morris;
pub mod oware;
pub mod pente;
pub mod renju;
pub mod reversi;
#[cfg(test)]
mod review_tests;
pub mod seabattle;
#[cfg(test)]
pub mod sealed_cards;
pub mod shogi;
pub mod sixinarow;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod touch_tests;
#[cfg(test)]
pub mod twins;
pub mod ultimate;
pub mod xiangqi;
pub mod y;
pub mod yacht;

use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};
use rand::{SeedableRng, rngs::StdRng};

use crate::{
    rules::{Game, Kind, Options, Rules},
    search::{Bot, Strategy, alphabeta::Judged},
    text::phrase::{Phrase, say},
};

#[rustfmt::skip]
static REGISTRY: &[Group] = &[
    Group { title: || say!(group_territory), entries: &[
        Entry::with_strategy::<ataxx::Ataxx>(),
        Entry::with_score::<hexxagon::Hexxagon>(),
        Entry::with_score::<boogers::Boogers>(),
        Entry::with_score::<reversi::Reversi>(),
        Entry::with_strategy::<go::Go>(),
        Entry::with_strategy::<atarigo::AtariGo>(),
        Entry::with_score::<amazons::Amazons>(),
        Entry::with_score::<dots::Dots>(),
    ] },
    Group { title: || say!(group_chess), entries: &[
        Entry::with_strategy::<chess::Chess>(),
        Entry::with_score::<crazyhouse::Crazyhouse>(),
        Entry::with_score::<antichess::Antichess>(),
        Entry::with_score::<atomic::Atomic>(),
        Entry::with_score::<xiangqi::Xiangqi>(),
        Entry::with_score::<shogi::Standard>(),
        Entry::with_score::<shogi::Mini>(),
    ] },
    Group { title: || say!(group_draughts), entries: &[
        Entry::with_score::<checkers::Checkers>(),
        Entry::with_score::<draughts::Draughts>(),
    ] },
    Group { title: || say!(group_rows), entries: &[
        Entry::with_score::<gomoku::Gomoku>(),
        Entry::with_score::<renju::Renju>(),
        Entry::with_score::<sixinarow::SixInARow>(),
        Entry::with_score::<pente::Pente>(),
        Entry::rules_only::<connect4::Connect4>(),
        Entry::with_score::<ultimate::Ultimate>(),
        Entry::with_score::<morris::Morris>(),
    ] },
    Group { title: || say!(group_crossing), entries: &[
        Entry::with_strategy::<hex::Hex>(),
        Entry::with_strategy::<y::Y>(),
        Entry::with_score::<loa::LinesOfAction>(),
        Entry::with_score::<breakthrough::Breakthrough>(),
        Entry::with_score::<chinesecheckers::ChineseCheckers>(),
    ] },
    Group { title: || say!(group_sowing), entries: &[
        Entry::with_score::<oware::Oware>(),
        Entry::with_score::<mancala::Mancala>(),
    ] },
    Group { title: || say!(group_chance), entries: &[
        Entry::with_strategy::<backgammon::Backgammon>(),
        Entry::with_strategy::<yacht::Yacht>(),
        Entry::with_strategy::<liarsdice::LiarsDice>(),
        Entry::with_strategy::<goofspiel::Goofspiel>(),
        Entry::with_strategy::<ginrummy::GinRummy>(),
        Entry::with_strategy::<cribbage::Cribbage>(),
    ] },
    Group { title: || say!(group_hidden), entries: &[
        Entry::with_strategy::<seabattle::SeaBattle>(),
        Entry::with_strategy::<darkchess::DarkChess>(),
        Entry::with_strategy::<kriegspiel::Kriegspiel>(),
    ] },
];

/// Words that were an alias before they became the name of a game, each with the game that it used to mean.
const FORMER_ALIASES: [(&str, &str); 1] = [("draughts", "checkers")];

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/games");

/// Games of one sort, which are listed together.
pub struct Group {
    pub title: fn() -> Phrase,
    entries: &'static [Entry],
}

impl Group {
    pub fn games(&self) -> impl Iterator<Item = &'static Kind> + Clone {
        self.entries.iter().map(|entry| &entry.kind)
    }
}

struct Entry {
    kind: Kind,
    bot: Bot,
}

impl Entry {
    const fn rules_only<R: Rules>() -> Self {
        Self { kind: Kind::of::<R>(), bot: Bot::RULES_ONLY }
    }

    const fn with_score<R: Rules + Judged<Move = <R as Rules>::Move>>() -> Self {
        Self { kind: Kind::of::<R>(), bot: Bot::with_score::<R>() }
    }

    const fn with_strategy<R: Strategy>() -> Self {
        Self { kind: Kind::of::<R>(), bot: Bot::with_strategy::<R>() }
    }
}

pub fn groups() -> impl Iterator<Item = &'static Group> + Clone {
    REGISTRY.iter()
}

/// Every game, in the order in which they are listed.
pub fn all() -> impl Iterator<Item = &'static Kind> + Clone {
    groups().flat_map(Group::games)
}

/// The games that can be named. Tests have one more, which is in no list.
fn playable() -> impl Iterator<Item = &'static Kind> {
    let kinds = all();
    #[cfg(test)]
    let kinds = kinds.chain([&sealed_cards::KIND]);
    kinds
}

/// The computer player of a game.
pub fn bot(kind: &Kind) -> Bot {
    let entry = groups().flat_map(|group| group.entries).find(|entry| entry.kind.about.name == kind.about.name);
    entry.map_or(Bot::RULES_ONLY, |entry| entry.bot)
}

/// A game by its name or an alias, in any case.
pub fn find(name: &str) -> Option<&'static Kind> {
    by_name().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, kind)| kind)
}

/// Each name and alias, with its game.
pub fn by_name() -> impl Iterator<Item = (&'static str, &'static Kind)> {
    playable().flat_map(|kind| kind.about.aliases.iter().chain([&kind.about.name]).map(move |&name| (name, kind)))
}

/// The game that this game's name used to mean.
pub fn former_meaning(kind: &Kind) -> Option<&'static Kind> {
    FORMER_ALIASES.iter().find(|&&(word, _)| word == kind.about.name).and_then(|(_, meant)| find(meant))
}

/// The game whose name used to mean this game.
pub fn former_alias(kind: &Kind) -> Option<&'static Kind> {
    FORMER_ALIASES.iter().find(|&&(_, meant)| meant == kind.about.name).and_then(|(word, _)| find(word))
}

/// Every name and alias.
pub fn names() -> impl Iterator<Item = &'static str> {
    all().flat_map(|kind| std::iter::once(kind.about.name).chain(kind.about.aliases.iter().copied()))
}

/// A game at its default start, by which its notation is told from other words when there is no board to hand.
pub fn sample(kind: &Kind) -> Option<&'static Game> {
    static SAMPLES: LazyLock<Vec<OnceLock<Option<Game>>>> =
        LazyLock::new(|| playable().map(|_| OnceLock::new()).collect());
    let (kind, sample) = playable().zip(&*SAMPLES).find(|(each, _)| each.about.name == kind.about.name)?;
    let start = || {
        let options = Options::resolve(kind.about.options, &[""; 0], &mut StdRng::seed_from_u64(0)).ok()?;
        kind.start(*kind.about.sides.start(), &options).ok()
    };
    sample.get_or_init(start).as_ref()
}

/// A game's help page, in Markdown.
pub fn help(kind: &Kind) -> &'static str {
    PAGES.get_file(format!("{}.md", kind.about.name)).and_then(|page| page.contents_utf8()).unwrap_or_default()
}

/// The rules in brief, enough to play from: the first paragraph of the help page, as one line of Markdown.
pub fn brief(kind: &Kind) -> String {
    help(kind).split("\n\n").nth(1).unwrap_or_default().replace('\n', " ")
}
