//! The help that players get by mail. It is the manual in `docs/`, embedded.

use crate::{games, rules::Kind, text::Language};

const COMMANDS: &str = include_str!("../../docs/commands.md");
const GUIDES: [(&str, &str); 7] = [
    (GUIDE, include_str!("../../docs/players.md")),
    ("tutorial", include_str!("../../docs/tutorial.md")),
    ("commands", COMMANDS),
    ("records", include_str!("../../docs/records.md")),
    ("tournaments", include_str!("../../docs/tournaments.md")),
    ("ladders", include_str!("../../docs/ladders.md")),
    ("pbem", include_str!("../../docs/pbem.md")),
];

/// The topic of a plain `help`.
pub const GUIDE: &str = "guide";

/// The Markdown for a guide, a game or a command.
pub fn page(topic: &str) -> Option<&'static str> {
    let guide = GUIDES.iter().find(|(name, _)| *name == topic).map(|(_, page)| *page);
    let game = || games::find(topic).map(games::help);
    guide.or_else(game).or_else(|| command_pages().find(|page| names(page).any(|name| name == topic)))
}

/// A page for a reader: what their language has of it, and then whatever is only in English.
pub struct Translated {
    pub own: Option<&'static str>,
    pub english: Option<&'static str>,
}

/// A game's page that has no sections is its rules in brief, and the English page follows it.
pub fn page_in(topic: &str, language: Language) -> Option<Translated> {
    let (english, game) = (page(topic)?, games::find(topic));
    let own = language.file(&path(game.map_or(topic, |kind| kind.about.name)));
    let is_whole = own.is_some_and(|own| game.is_none() || own.contains("\n## "));
    Some(Translated { own, english: Some(english).filter(|_| !is_whole) })
}

/// A game's rules in brief, as one line of Markdown.
pub fn brief(kind: &Kind, language: Language) -> String {
    let own = language.file(&path(kind.about.name)).and_then(|page| page.split("\n\n").nth(1));
    own.map_or_else(|| games::brief(kind), |own| own.replace('\n', " "))
}

/// Where a language's folder has a page.
pub fn path(topic: &str) -> String {
    format!("help/{topic}.md")
}

/// The topic and the title of each guide.
pub fn guides() -> impl Iterator<Item = (&'static str, &'static str)> {
    GUIDES.iter().map(|(name, page)| (*name, page.lines().next().unwrap_or_default().trim_start_matches("# ")))
}

/// The English title of a game or a guide. A command's page has none.
pub fn title(topic: &str) -> Option<&'static str> {
    let guide = guides().find(|(name, _)| *name == topic).map(|(_, title)| title);
    guide.or_else(|| games::find(topic).map(|kind| kind.about.title))
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    let games = games::all().map(|kind| kind.about.name);
    GUIDES.iter().map(|(name, _)| *name).chain(games).chain(command_pages().flat_map(names))
}

/// Each `###` section of the command reference is a page.
fn command_pages() -> impl Iterator<Item = &'static str> {
    COMMANDS.match_indices("\n### ").filter_map(|(start, _)| {
        let page = COMMANDS.get(start + 1..)?;
        page.split("\n##").next()
    })
}

/// The words that stand in backticks in a page's heading.
fn names(page: &'static str) -> impl Iterator<Item = &'static str> {
    page.lines().next().unwrap_or_default().split('`').skip(1).step_by(2)
}
