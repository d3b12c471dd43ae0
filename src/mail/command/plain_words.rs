//! What people write before they have read anything: greetings, questions, and wishes in whole sentences.

use super::{
    conditions, second_thoughts,
    words::{self, is_among, trimmed},
};
use crate::{
    domain::address::Address,
    games,
    mail::inbound::{Line, normalise},
    rules::Kind,
};

/// The computer player that a newcomer meets.
pub const GENTLE_BOT: &str = "bot1";
/// A wish is looked for only this far into a mail.
const WORDS_READ: usize = 80;

const OPENERS: &str = "hi hello hey hiya howdy greetings dear good hallo hola bonjour salut ciao olá how what where \
    who why can could tutorial start begin new play join info instructions rules test ok okay thanks";
const WISHES: &str = "play playing challenge invite start game match with against vs versus";
const BEFORE_OPPONENT: &str = "with against vs versus challenge invite";
const BEFORE_NAME: &str = "my our a an the friend colleague player to at in of for";
const COMPUTER: &str = "computer bot machine ai engine";
const NOBODY: &str = "you me someone somebody anyone anybody";

/// Words around a request that do not change it.
const FILLERS: &str = "please pls i i'd i'll we can could may would like want to a the my me that it this just ok \
    okay oops sorry send get have file";
/// Each command, and the ways of asking for it less their fillers.
const REQUESTS: [(&str, &str); 10] = [
    ("resign", "give up|give up game|resign|resigns|resign game|concede|concede game|surrender|forfeit"),
    ("undo", "undo|undo move|undo last move|takeback|take back|take back move|take back last move|take move back"),
    ("draw", "offer draw|draw offer|call draw"),
    ("export", "pgn|sgf|export pgn|export sgf|export game"),
    ("show", "board|show|show board|show position|fen"),
    ("rules", "rules|show rules|what are rules|how do play|how play"),
    ("moves", "legal moves|show moves|list moves|what are moves"),
    ("set autoroll on", "autoroll|auto roll|roll automatically|roll dice automatically|always roll|turn on autoroll"),
    ("set autoroll off", "stop rolling automatically|turn off autoroll"),
    ("set style spoken", "in words|board in words|show board in words|spoken|spoken style|style spoken"),
];
const REVIEWS: &str = "review analyse analyze analysis";
/// What may stand beside one of those.
const BESIDE_REVIEW: &str = "you game our for of give do show computer";
const ACCEPTANCES: &str = "accept|accepted|challenge accepted|let's play|lets play|sounds good|gladly|love|game on";
const JOININGS: &str = "count in|i'm in|im in|am in|join|join too|join in|sign up|play too|play as well|add|enter";
/// These leave a yes as it is.
const PLEASANTRIES: &str = "hi|hello|thanks|thank you|great|cool|sounds fun|sounds great|sounds like fun|what fun";
const TOURNAMENTS: &str = "tournament tournaments tourney championship championships competition league knockout";
const SPOKEN_NEEDS: &str =
    "i am blind|i'm blind|im blind|visually impaired|screen reader|screenreader|braille|board in words";

/// Whether a line greets us, asks us something, or calls for help.
pub fn is_opener(line: &str) -> bool {
    match words::as_strs(&second_thoughts::words(line))[..] {
        _ if line.contains('?') => true,
        ["help", next, ..] => ["me", "us", "i", "please", "how"].contains(&next),
        [first, ..] => is_among(OPENERS, first),
        [] => false,
    }
}

/// The lines that were typed. An address alone on a line looks like a signature, but not where it ends a sentence.
pub fn typed_lines(lines: &[Line]) -> Vec<&str> {
    let is_unfinished = |line: &Line| {
        let last = line.text.split_whitespace().next_back().unwrap_or_default();
        line.sure && (is_among(BEFORE_OPPONENT, last) || is_among(BEFORE_NAME, last))
    };
    let is_typed = |&at: &usize| lines[at].sure || lines[..at].last().is_some_and(is_unfinished);
    (0..lines.len()).filter(is_typed).map(|at| lines[at].text.as_str()).collect()
}

/// A game that someone would like to play, as in `I'd like to play chess with my friend ann@example.org`.
pub struct GameRequest {
    kind: &'static Kind,
    who: Vec<String>,
    options: Vec<String>,
}

impl GameRequest {
    pub fn read(lines: &[&str]) -> Option<Self> {
        let text = normalise(&lines.join(" ")).to_lowercase();
        let is_option =
            |word: &&str| word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic);
        let (options, typed): (Vec<_>, Vec<_>) = text.split_whitespace().take(WORDS_READ).partition(is_option);
        let typed: Vec<_> = typed.iter().map(|word| trimmed(word)).collect();
        let is_terse = matches!(typed[..], [_, who] if who.parse::<Address>().is_ok());
        if !is_terse && !typed.iter().any(|word| is_among(WISHES, word)) {
            return None;
        }
        let kind = only_game(&typed)?;
        let (in_words, typed) = conditions::take(kind, &typed, false);
        let options = options.into_iter().map(str::to_owned).chain(in_words).collect();
        Some(Self { kind, who: opponents(&typed), options })
    }

    pub fn or_against(self, opponents: &[String]) -> Self {
        if self.names_opponent() { self } else { Self { who: opponents.into(), ..self } }
    }

    pub fn names_opponent(&self) -> bool {
        !self.who.is_empty()
    }

    pub fn names_one_address(&self) -> bool {
        matches!(&self.who[..], [who] if who.contains('@'))
    }

    /// The command for it. With nobody named, it challenges the computer.
    pub fn challenge(&self) -> String {
        let who = if self.names_opponent() { self.who.join(" ") } else { GENTLE_BOT.into() };
        format!("{} challenge {who} {}", self.kind.about.name, self.options.join(" ")).trim_end().into()
    }
}

/// Whom someone would like to play, whatever the game.
pub fn wished_opponents(lines: &[&str]) -> Vec<String> {
    let text = normalise(&lines.join(" ")).to_lowercase();
    let typed: Vec<_> = text.split_whitespace().take(WORDS_READ).map(trimmed).collect();
    let is_wish = typed.iter().any(|word| is_among("play challenge invite game match", word));
    if is_wish || typed.len() == 1 { opponents(&typed) } else { Vec::new() }
}

/// Whether talk speaks of a tournament, and then its game, if it names one.
pub fn wished_tournament(lines: &[&str]) -> Option<Option<&'static Kind>> {
    let words: Vec<_> = lines.iter().flat_map(|line| second_thoughts::words(line)).take(WORDS_READ).collect();
    words.iter().any(|word| is_among(TOURNAMENTS, word)).then(|| only_game(&words::as_strs(&words)))
}

/// Whether the writer of a line cannot see a board.
pub fn needs_spoken_style(line: &str) -> bool {
    second_thoughts::has_any(line, SPOKEN_NEEDS)
}

/// Whether a challenge's list of names is really part of a sentence: `my friend ann@example.org`.
pub fn is_wordy(who: &[String]) -> bool {
    matches!(words::as_strs(who)[..], ["my", "friend", _] | ["with" | "against", _])
}

fn only_game(typed: &[&str]) -> Option<&'static Kind> {
    let (mut named, mut at) = (Vec::new(), 0);
    while at < typed.len() {
        // `connect 4` is `connect4`.
        let glued = || Some((games::find(&typed.get(at..at + 2)?.concat())?, &typed[at + 2..]));
        let Some((kind, rest)) = words::game(&typed[at..]).or_else(glued) else {
            at += 1;
            continue;
        };
        // `go` is more often a verb, and `y` is Spanish for "and".
        let is_game = at == 0 || is_among("play playing of at", typed[at - 1]) || typed.contains(&"challenge");
        named.extend((!is_among("go y", kind.about.name) || is_game).then_some(kind));
        at = typed.len() - rest.len();
    }
    let first = *named.first()?;
    named.iter().all(|kind| kind.about.name == first.about.name).then_some(first)
}

/// The addresses in a sentence, or else the computer, or else the word that stands where a handle would.
fn opponents(typed: &[&str]) -> Vec<String> {
    let mut addresses: Vec<_> = typed.iter().map(|word| word.trim_start_matches("mailto:").to_owned()).collect();
    addresses.retain(|word| word.parse::<Address>().is_ok());
    addresses.dedup();
    if !addresses.is_empty() {
        return addresses;
    }
    let after = typed.iter().skip_while(|word| !is_among(BEFORE_OPPONENT, word)).skip(1);
    let mut names = after.filter(|word| !is_among(BEFORE_NAME, word) && !is_among(BEFORE_OPPONENT, word));
    match names.next() {
        Some(word) if is_among(COMPUTER, word) => vec![GENTLE_BOT.into()],
        Some(word) if !word.is_empty() && !is_among(NOBODY, word) => vec![(*word).into()],
        _ => Vec::new(),
    }
}

/// The command that a whole clause of some talk at a board asks for: `I give up, well played` is `resign`.
pub fn request(talk: &[&str]) -> Option<&'static str> {
    let clauses = clauses(talk);
    let is_asked = |ways: &str| clauses.iter().any(|clause| is_one_of(ways, clause));
    match REQUESTS.iter().filter(|(_, ways)| is_asked(ways)).collect::<Vec<_>>()[..] {
        // These are answered unasked, so any other words would be lost.
        [("export" | "show" | "moves" | "rules", _)] if clauses.len() > 1 => None,
        [(command, _)] => Some(command),
        _ => None,
    }
}

/// Whether talk asks for a review and says nothing else, as in `Could you analyse this game for me?`
pub fn asks_for_review(talk: &[&str]) -> bool {
    let [clause] = &clauses(talk)[..] else { return false };
    let mut words = clause.split(' ').filter(|word| !is_among(BESIDE_REVIEW, word));
    words.next().is_some_and(|word| is_among(REVIEWS, word)) && words.next().is_none()
}

/// Whether talk in reply to an invitation seems to accept it.
pub fn sounds_willing(talk: &[&str]) -> bool {
    talk.iter().flat_map(|line| line.split([',', '.', '!'])).any(|clause| second_thoughts::is_yes(&[clause]))
        || clauses(talk).iter().any(|clause| is_one_of(ACCEPTANCES, clause) || is_one_of(JOININGS, clause))
}

pub fn speaks_of_joining(talk: &[&str]) -> bool {
    clauses(talk).iter().any(|clause| is_one_of(JOININGS, clause))
}

/// Whether talk asks to join, and says nothing that could qualify that. To an invitation, any yes does.
pub fn is_joining(talk: &[&str], is_invited: bool) -> bool {
    let joins = |clause: &String| {
        is_one_of(JOININGS, clause)
            || is_invited && (is_one_of(ACCEPTANCES, clause) || second_thoughts::is_yes(&[clause]))
    };
    let is_neutral = |clause: &String| is_one_of(PLEASANTRIES, clause) || second_thoughts::is_yes(&[clause]);
    let clauses = clauses(talk);
    clauses.iter().any(joins)
        && clauses.iter().all(|clause| joins(clause) || is_neutral(clause))
        && !talk.iter().any(|line| line.contains('?') || second_thoughts::has_any(line, "sorry|may|could"))
}

pub fn is_one_clause(talk: &[&str]) -> bool {
    clauses(talk).len() == 1
}

fn is_one_of(ways: &str, clause: &str) -> bool {
    ways.split('|').any(|way| way == clause)
}

/// Each clause, less its fillers.
fn clauses(talk: &[&str]) -> Vec<String> {
    let gist = |clause: &str| {
        let mut words = second_thoughts::words(clause);
        // `Could you send the board` asks us, and `could you resign` asks the opponent.
        let asks_us = words.iter().any(|word| is_among("send show", word));
        words.retain(|word| !(is_among(FILLERS, word) || asks_us && word == "you"));
        words.join(" ")
    };
    talk.iter()
        .flat_map(|line| line.split([',', '.', '!', '?', ';']))
        .map(gist)
        .filter(|gist| !gist.is_empty())
        .collect()
}
