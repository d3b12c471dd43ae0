//! The help that players get by mail. It is the manual in `docs/`, embedded.

use crate::games;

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

/// The topic and the title of each guide.
pub fn guides() -> impl Iterator<Item = (&'static str, &'static str)> {
    GUIDES.iter().map(|(name, page)| (*name, page.lines().next().unwrap_or_default().trim_start_matches("# ")))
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
