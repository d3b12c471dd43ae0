//! Lines that were probably meant as commands, and could not be read. They are never relayed: a plan would be given
//! away, and its sender would believe that it is stored.

use super::{
    act,
    secrecy::may_hold_password,
    words::{is_among, keyword, number, trimmed, wrong_form},
};
use crate::{
    domain::commands,
    games,
    mail::inbound::normalise,
    rules::{Game, Label, Meaning, labels},
    text::{
        nearest::nearest,
        phrase::{Phrase, say},
    },
};

/// Words that introduce a plan, in English and as other countries' postal players write them.
const PLAN_WORDS: &str = "if conditional conditionals conditionally cond condition plan premove pre-move when should \
    case unless otherwise else wenn falls eventualzug eventualzüge bedingung si se als om hvis jos jeśli если";
const THEN_WORDS: &str = "then dann alors entonces allora então dan то";
const VACATION_WORDS: [&str; 7] = ["vacation", "vacations", "holiday", "holidays", "urlaub", "vacances", "vacaciones"];
const TIME_WORDS: &str = "a one two three four five six seven eight nine ten day days week weeks fortnight month months \
    for from until till to through starting next this the on off please of today tomorrow monday tuesday wednesday \
    thursday friday saturday sunday january february march april may june july august september october november \
    december jan feb mar apr jun jul aug sep oct nov dec";
const QUOTED_WORDS: usize = 12;

#[derive(Clone, Debug)]
pub struct Attempt {
    pub kind: Kind,
    pub why: Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A plan or a preview.
    Plan,
    Move,
    /// Talk that names a move, in a game with secrets.
    Secret,
    /// A line for another board, without the name of its game.
    OtherBoard,
    Setting,
}

/// What a line of talk was meant as, if anything. `doubt` is what the reader of commands found wrong with it.
pub fn attempt(line: &str, game: Option<&Game>, doubt: Option<&Phrase>) -> Option<Attempt> {
    let typed = labels::split(&normalise(line));
    let lower: Vec<_> = typed.iter().map(|word| keyword(word.trim_matches([',', ':', ';', '(', ')', '"']))).collect();
    let (first, rest) = lower.split_first()?;
    let moves = typed.iter().filter(|word| is_move_shaped(word, game)).count();
    let found = |kind, why| Some(Attempt { kind, why });
    let name = game.map_or("GAME", |game| game.kind().about.name);

    if let Some(board) = board_number(&typed, game) {
        return found(Kind::OtherBoard, say!(board_without_game, board, game = name));
    }
    let is_number = |word: &String| number::<u32>(word).is_some();
    let has_arguments = moves > 0 || matches!(rest, [only] if is_number(only) || first == "queue");
    let command = commands::names(|entry| entry.takes_arguments).find(|&verb| verb == first);
    // `Undo a6` is a slip, and `Draw, or a6 next time?` is talk.
    let is_terse = rest.len() <= moves + 2 || matches!(command, Some("preview" | "queue"));
    let misspelt = nearest(first, ["preview", "queue"]).filter(|_| moves > 0 && is_terse && command.is_none());
    if let Some(command) = command.filter(|_| has_arguments && is_terse).or(misspelt) {
        return found(Kind::Plan, wrong_form(command, None));
    }
    if is_plan(&typed, &lower, moves, game) {
        return found(Kind::Plan, wrong_form("if", None));
    }
    if is_move(&typed, &lower, moves, game) {
        return found(Kind::Move, game.map_or_else(|| say!(move_without_board), |_| say!(not_a_move, game = name)));
    }
    if is_vacation(first, rest) {
        return found(Kind::Setting, wrong_form("vacation", None));
    }
    let is_switch = rest.last().is_some_and(|value| ["on", "off", "daily"].contains(&value.as_str()));
    let names_a_setting = rest
        .first()
        .is_some_and(|what| nearest(what, ["timezone", "receipts", "digest", "style", "language"]).is_some());
    let is_setting = first == "set" && (names_a_setting || is_switch && rest.len() == 2);
    found(Kind::Setting, doubt.filter(|_| is_setting)?.clone())
}

/// `103 e6`, `#103: resign` or `Board 103: see you on Friday`.
fn board_number(typed: &[String], game: Option<&Game>) -> Option<u32> {
    let named = typed.first().is_some_and(|word| keyword(word) == "board" || word.starts_with('#'));
    let typed = &typed[usize::from(typed.len() > 2 && keyword(&typed[0]) == "board")..];
    let [first, second, ..] = typed else { return None };
    let board = number(first.trim_end_matches(':')).filter(|&board| board > 100)?;
    // At one board, `120. Kg5` is a move's number.
    let is_marked = named || game.is_none() && first.ends_with(['.', ':']);
    let is_command = is_move_shaped(second, None) || typed.len() == 2 && act::read(&[second], None).is_ok();
    (is_marked || is_command && !Label::is_number(first)).then_some(board)
}

fn is_plan(typed: &[String], lower: &[String], moves: usize, game: Option<&Game>) -> bool {
    let is_any_move = |word: &String| {
        is_move_shaped(word, game) || game.is_some_and(|game| game.is_notation(word.trim_end_matches([',', ':', '.'])))
    };
    let has_then = lower.iter().any(|word| is_among(THEN_WORDS, word));
    let has_arrow = typed.iter().any(|word| word.contains("->") || word.contains("=>") || word.contains('→'));
    let has_plan_word = lower.iter().any(|word| is_among(PLAN_WORDS, word));
    let is_only_moves = typed.iter().all(|word| is_move_shaped(word, game) || Label::read(word).is_some());
    let is_numbered = typed.windows(2).any(|pair| Label::is_number(&pair[0]) && is_move_shaped(&pair[1], game));
    if moves >= 2
        && (has_plan_word || has_then || has_arrow || is_numbered && !is_only_moves && looks_ahead(typed, game))
    {
        return true;
    }
    // A plan in which one move is mistyped, or is a bare letter or number. Two of these three signs are enough.
    let Some(at) = lower.iter().take(2).position(|word| is_among(PLAN_WORDS, word) || is_among(THEN_WORDS, word))
    else {
        return false;
    };
    let opens_with_move = typed[at + 1..].iter().find(|word| Label::read(word).is_none()).is_some_and(is_any_move);
    let is_certain_word = lower[at].starts_with("cond") || lower[at] == "if" || opens_with_move;
    let signs = [opens_with_move, has_then, typed.last().is_some_and(is_any_move)];
    is_certain_word && signs.into_iter().filter(|&sign| sign).count() >= 2
}

/// Whether a line numbers a move that has not been played.
fn looks_ahead(typed: &[String], game: Option<&Game>) -> bool {
    let mut numbered = typed.windows(2).filter(|pair| Label::is_number(&pair[0]) && is_move_shaped(&pair[1], game));
    numbered.any(|pair| {
        game.is_none_or(|game| game.meaning(&format!("{} {}", pair[0], trimmed(&pair[1]))) != Ok(Meaning::Repetition))
    })
}

fn is_move(typed: &[String], lower: &[String], moves: usize, game: Option<&Game>) -> bool {
    let opens_with_move = typed.get(1).is_some_and(|word| is_move_shaped(word, game));
    let is_only_moves = typed.iter().all(|word| is_move_shaped(word, game) || Label::read(word).is_some());
    match lower[0].as_str() {
        "move" | "play" => opens_with_move,
        _ if Label::is_number(&typed[0]) && opens_with_move => looks_ahead(typed, game) || is_only_moves,
        _ => moves > 0 && is_only_moves,
    }
}

fn is_vacation(first: &str, rest: &[String]) -> bool {
    let is_time = |word: &String| word.starts_with(|c: char| c.is_ascii_digit()) || is_among(TIME_WORDS, word);
    let opens_with_time = |word: &String| {
        word.starts_with(|c: char| c.is_ascii_digit()) || ["for", "from", "until", "till"].contains(&word.as_str())
    };
    nearest(first, VACATION_WORDS).is_some()
        && (rest.first().is_some_and(opens_with_time) || !rest.is_empty() && rest.iter().all(is_time))
}

/// Whether talk names a vacation and a time, so that its sender may believe that their clock has stopped.
pub fn speaks_of_absence(line: &str) -> bool {
    let words: Vec<_> = line.split_whitespace().map(|word| trimmed(word).to_lowercase()).collect();
    let is_time = |word: &String| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || ["until", "till", "from", "next", "week", "weeks", "tomorrow", "bis"].contains(&word.as_str())
    };
    words.iter().any(|word| VACATION_WORDS.contains(&word.as_str())) && words.iter().any(is_time)
}

/// Whether a word looks like a move of some game, even in a notation that we do not read: `Lc5`, `P-K4`, `11-15`.
pub fn is_move_shaped(word: &str, game: Option<&Game>) -> bool {
    let word = trimmed(word);
    if word.chars().count() > 12 || !word.chars().all(|c| c.is_alphanumeric() || "-/=:*(".contains(c)) {
        // A password may have these signs too, so only a game can tell: `N@f3`, `H8+7`.
        return word.contains(['@', '+', '\'']) && game.is_some_and(|game| game.is_notation(word));
    }
    let longest =
        |is_part: fn(char) -> bool| word.split(|c| !is_part(c)).map(|run| run.chars().count()).max().unwrap_or(0);
    let letters = longest(|c| c.is_alphabetic() && c != 'x');
    let has_square = labels::is_square(word) && letters <= 2 && longest(|c| c.is_ascii_digit()) <= 2;
    let is_capture = word.split_once('x').is_some_and(|(one, other)| {
        [one, other].iter().all(|side| (1..=3).contains(&side.len()) && side.chars().all(|c| "KQRBNP".contains(c)))
    });
    let stands_out = word.contains(|c: char| c.is_ascii_digit()) && word.contains(|c: char| !c.is_ascii_digit())
        || word.contains('-');
    has_square || is_capture || stands_out && game.is_some_and(|game| game.looks_like_move(word))
}

/// As much of a line as an answer may repeat: it stops before the first word that could be a password.
pub fn safe_to_repeat(line: &str, game: Option<&Game>) -> String {
    let line = normalise(line);
    let typed: Vec<_> = line.split(' ').collect();
    let is_known = |word: &str| {
        let word = keyword(word.trim_end_matches([':', ',']));
        let lists = [PLAN_WORDS, THEN_WORDS, TIME_WORDS].into_iter().flat_map(str::split_whitespace);
        lists.chain(commands::all_names()).chain(games::names()).chain(VACATION_WORDS).any(|known| known == word)
    };
    let is_safe = |word: &&&str| {
        let parts = labels::split(&format!("{word} x"));
        let is_short_number = |part: &String| part.len() <= 3 && number::<u32>(part).is_some();
        let is_plain = |part: &String| {
            is_known(part) || Label::read(part).is_some() || is_short_number(part) || is_move_shaped(part, game)
        };
        !word.contains('`') && parts[..parts.len() - 1].iter().all(is_plain)
    };
    let most = if may_hold_password(&line) { 3 } else { QUOTED_WORDS };
    let kept = typed.iter().take(most).take_while(is_safe).count();
    match kept {
        0 => String::new(),
        _ if kept < typed.len() => format!("{} ...", typed[..kept].join(" ")),
        _ => line.clone(),
    }
}
