//! Moves and commands that a mail only mentions. They are asked about, and never carried out.

use super::{
    act,
    attempts::is_move_shaped,
    context::Context,
    denial::{self, Denial},
    line::read_line,
    order::Act,
    second_thoughts, telltales,
    words::{is_among, keyword, trimmed},
};
use crate::{
    domain::board::doubts::ambiguity,
    mail::inbound::{Fresh, Line, normalise},
    rules::{Game, LONGEST_MOVE, Label, Meaning, MoveError, labels},
    text::phrase::say,
};

const MOST: usize = 6;
/// Cards and dice take many words: `take the jack and throw the queen of diamonds`.
const LONGEST_IN_WORDS: usize = 12;
/// Two squares with one of these between them are two moves from one position.
const CHOICES: [&str; 5] = ["or", "and", "oder", "ou", "o"];
/// What may stand on a line with a piece's name, if the line only says which piece moves.
const SMALL_WORDS: &str = "my the a with by to takes move moves mit dem der mein meine meinem avec le la mon ma con el il \
    mi com o meu met de het";
const COURTESIES: &str = "please pls :) :-) ;) ;-) :d 🙂 😊 😀 😃 😉";
/// Before one of these, a move is only talked about: `b2 looks good`.
const VERDICTS: &str = "looks seems is was will would might could may";

/// A move that a mail may mean.
#[derive(Clone, Debug)]
pub struct Mention {
    typed: String,
    /// The legal moves that fit it and the words around it.
    readings: Vec<String>,
    denial: Option<Denial>,
    is_stated: bool,
}

impl Mention {
    fn of(typed: &str, game: &Game) -> Self {
        let readings = match game.meaning(typed) {
            Ok(Meaning::Certain(action) | Meaning::Likely(action, _)) => {
                action.notation().map(str::to_owned).into_iter().collect()
            }
            Err(MoveError::Ambiguous(moves)) => moves,
            _ => Vec::new(),
        };
        Self { typed: typed.into(), readings, denial: None, is_stated: false }
    }

    fn is_same(&self, other: &Self) -> bool {
        self.readings == other.readings && (!self.readings.is_empty() || self.typed.eq_ignore_ascii_case(&other.typed))
    }
}

/// The act that asks about what was mentioned, if anything was.
pub fn question(mentions: Vec<Mention>, game: &Game) -> Option<Act> {
    let mut distinct: Vec<Mention> = Vec::new();
    for mention in mentions {
        if distinct.len() < MOST && !distinct.iter().any(|other| other.is_same(&mention)) {
            distinct.push(mention);
        }
    }
    // "After your e4 I play c5" names one move that can be played.
    if distinct.iter().any(|mention| !mention.readings.is_empty()) {
        let is_last_move = |typed: &str| game.last_move().is_some_and(|last| last.eq_ignore_ascii_case(typed));
        distinct.retain(|mention| !mention.readings.is_empty() || !is_last_move(&mention.typed));
    }
    let Mention { typed, readings, denial, is_stated } = distinct.first()?.clone();
    let reading = match (readings.as_slice(), game.read(&typed)) {
        _ if distinct.len() > 1 => {
            Err(say!(several_moves, moves = distinct.iter().map(|each| &each.typed).collect::<Vec<_>>()))
        }
        ([_, ..], _) if denial.is_some() => Err(say!(move_denied, typed)),
        ([only], _) => Ok(only.clone()),
        ([_, _, ..], _) => Err(ambiguity(&typed, &readings, game)),
        ([], Err(MoveError::Illegal(why))) => Err(say!(illegal_in_sentence, typed, why)),
        ([], Err(MoveError::Unreadable)) => Err(say!(not_a_move, game = game.kind().about.name)),
        ([], _) => Err(say!(piece_does_not_fit, typed)),
    };
    Some(Act::Unclear { typed, reading, is_stated })
}

fn move_on(line: &str, game: &Game) -> Option<String> {
    let (text, _) = act::notation(&normalise(line).split(' ').collect::<Vec<_>>(), game)?;
    (game.meaning(&text) != Ok(Meaning::Repetition)).then_some(text)
}

/// The move of a line that adds only `please` or a smile to it. One that repeats the last move may be praise for that.
pub fn with_courtesy(line: &str, game: &Game) -> Option<String> {
    let line = normalise(line);
    let is_courtesy = |word: &&str| is_among(COURTESIES, &keyword(word.trim_end_matches(',')));
    let (courtesies, rest): (Vec<_>, Vec<_>) = line.split(' ').partition(is_courtesy);
    let typed = rest.join(" ").trim_end_matches(',').to_owned();
    let Ok(Meaning::Certain(action)) = game.meaning(&move_on(&typed, game)?) else { return None };
    (!courtesies.is_empty() && !line.contains('?') && action.notation() != game.last_move()).then_some(typed)
}

/// Whole lines that are moves, but may belong to a quote or a signature.
pub fn in_doubtful_lines(lines: &[Line], game: &Game) -> Vec<Mention> {
    let moves = lines.iter().filter(|line| !line.sure).filter_map(|line| move_on(&line.text, game));
    moves.map(|text| Mention::of(&text, game)).collect()
}

/// The one legal move inside or below what is most likely a quote or a signature. Several are our own list of moves.
pub fn in_the_quote(fresh: &Fresh, game: &Game) -> Option<Mention> {
    let moves = fresh.strays.iter().filter_map(|line| move_on(line, game)).map(|text| Mention::of(&text, game));
    let mut legal = moves.filter(|mention| !mention.readings.is_empty());
    legal.next().filter(|first| legal.all(|other| other.is_same(first)))
}

/// A different move on a doubtful line, beside the one that was typed.
pub fn rival<'a>(played: &str, doubtful: &'a [Mention], game: &Game) -> Option<&'a str> {
    let played = Mention::of(played, game);
    doubtful.iter().find(|other| !other.is_same(&played)).map(|other| other.typed.as_str())
}

/// A command that may belong to a quote or a signature, but that nobody would want passed over in silence.
pub fn weighty_command_in_doubt(lines: &[Line], context: Context) -> Option<&'static str> {
    let mut doubtful = lines.iter().filter(|line| !line.sure).filter_map(|line| read_line(&line.text, context).ok());
    doubtful.find_map(|order| match order.act()? {
        Act::Resign { .. } => Some("resign"),
        Act::Plan(_) => Some("if"),
        Act::Queue(_) => Some("queue"),
        _ => None,
    })
}

/// A move on a line of its own, once the talk names a piece that makes it another move. `None` if it stands.
pub fn renamed(played: &str, talk: &[&str], game: &Game) -> Option<Mention> {
    let mention = Mention::of(played, game);
    let [_] = mention.readings.as_slice() else { return None };
    let bare_move = labels::split(played).pop()?;
    talk.iter().find_map(|line| {
        let words = labels::split(&normalise(line));
        let is_piece = |word: &String| game.described(&bare_move, std::slice::from_ref(word), &[]).is_some();
        let is_small = |word: &String| is_among(SMALL_WORDS, &word.to_ascii_lowercase());
        let readings = if words.iter().all(|word| is_small(word) || is_piece(word)) && !line.ends_with('!') {
            game.described(&bare_move, &words, &[])?
        } else if words.iter().any(|word| is_move_shaped(word, Some(game))) {
            return None;
        } else {
            // Talk about a piece matters only if that piece could go there too.
            let others =
                game.described(&bare_move, &[], &words)?.into_iter().filter(|other| *other != mention.readings[0]);
            mention.readings.iter().cloned().chain(others).collect()
        };
        (readings != mention.readings).then(|| Mention { readings, ..mention.clone() })
    })
}

/// The moves inside sentences. A plain number is not taken for one here.
pub fn in_sentences(lines: &[&str], game: &Game) -> Vec<Mention> {
    let lines: Vec<_> = lines.iter().map(|line| labels::split(&normalise(line))).collect();
    // A word such as `pass` is a move only if it is nearly alone, or stands among other moves.
    let found = in_words(&lines, lines.concat().len() <= 3, game);
    if found.is_empty() { found } else { in_words(&lines, true, game) }
}

fn in_words(lines: &[Vec<String>], words_count: bool, game: &Game) -> Vec<Mention> {
    let all_words = lines.concat();
    let mut found = Vec::new();
    for words in lines {
        let bare: Vec<_> = words.iter().map(|word| trimmed(word)).collect();
        let mut at = 0;
        while at < words.len() {
            // A move as short as the card `kc` counts only as one of two: `kc or 5h`.
            let is_one_of_two = [at.wrapping_sub(1), at + 1].iter().any(|&beside| bare.get(beside) == Some(&"or"));
            let short = || {
                let is_move = words_count && is_one_of_two && !game.readings(bare[at]).is_empty();
                is_move.then(|| (1, bare[at].to_owned()))
            };
            let named = || named_at(&bare, at, game);
            let Some((length, typed)) = move_at(&bare[at..], words_count, game).or_else(short).or_else(named) else {
                at += 1;
                continue;
            };
            let (before, after) = (&words[..at], &words[at + length..]);
            at += length;
            let label = before.last().filter(|word| Label::read(word).is_some());
            if label.is_some_and(|label| game.meaning(&format!("{label} {typed}")) == Ok(Meaning::Repetition)) {
                continue;
            }
            let mut mention = Mention::of(&typed, game);
            let described = game
                .described(&typed, before, after)
                .or_else(|| game.described(&typed, &[], &all_words).filter(|moves| !moves.is_empty()));
            mention.readings = described.unwrap_or(mention.readings);
            mention.denial = denial::of(before, &words[at - 1], after, game);
            mention.is_stated = after.first().is_none_or(|word| !is_among(VERDICTS, word));
            found.push(mention);
        }
    }
    found
}

/// The move that these words begin with, and how many of them it takes.
fn move_at(words: &[&str], words_count: bool, game: &Game) -> Option<(usize, String)> {
    let first = *words.first().filter(|word| !word.is_empty())?;
    let has_digit = first.contains(|c: char| c.is_ascii_digit());
    let stands_out =
        has_digit && first.contains(|c: char| !c.is_ascii_digit()) || first.to_lowercase().starts_with("o-o");
    let is_legal = |text: &str| !game.readings(text).is_empty();
    let most = if game.kind().about.has_chance { LONGEST_IN_WORDS } else { LONGEST_MOVE };
    let mut longer = (2..=words.len().min(most)).rev().filter(|&length| !words[length - 1].is_empty());
    let is_word = !has_digit && first.len() > 2;
    if stands_out || is_word {
        // `column 4` and `castle long` are moves, but a piece's name is left for the sentence to weigh.
        let is_name = |text: &str| is_word && labels::is_square(text);
        let text = |length: usize| words[..length].join(" ");
        if let Some(length) = longer.find(|&length| is_legal(&text(length)) && !is_name(&text(length))) {
            return Some((length, text(length)));
        }
    }
    // "From g8, and on to f6": two squares with small words between them.
    let is_square = |word: &str| is_move_shaped(word, Some(game));
    if stands_out
        && let Some(to) = (2..words.len().min(LONGEST_MOVE)).find(|&to| is_square(words[to]))
        && !words[1..to].iter().any(|word| CHOICES.contains(word))
        && !is_legal(first)
        && is_legal(&format!("{first} {}", words[to]))
    {
        return Some((to + 1, format!("{first} {}", words[to])));
    }
    let is_move =
        if stands_out { game.looks_like_move(first) } else { first.len() > 3 && words_count && is_legal(first) };
    is_move.then(|| (1, first.to_owned()))
}

/// The legal move that the word `at` names, with its suit if one follows: `queen`, `4 of clubs`.
fn named_at(words: &[&str], at: usize, game: &Game) -> Option<(usize, String)> {
    let notation = telltales::named(words[..at].last().unwrap_or(&""), words[at], game.kind().about)?;
    let (length, typed) = match words[at + 1..] {
        ["of", suit, ..] => (3, format!("{notation} of {suit}")),
        _ => (1, notation),
    };
    (!game.readings(&typed).is_empty()).then_some((length, typed))
}

/// Whole lines that are moves, but stand in the middle of other words.
pub fn in_lines(lines: &[&str], game: &Game) -> Vec<Mention> {
    lines.iter().filter_map(|line| move_on(line, game)).map(|text| Mention::of(&text, game)).collect()
}

/// A legal move that a correction puts in the place of another: `Oops, I meant Nc3`.
pub fn correction(talk: &[&str], game: &Game) -> Vec<Mention> {
    in_corrections(talk, game).filter(|each| each.denial != Some(Denial::Sure)).collect()
}

/// Whether a correction takes back the very move that its mail plays: `Oops, not Nf3`.
pub fn is_taken_back(played: &str, talk: &[&str], game: &Game) -> bool {
    let played = Mention::of(played, game);
    in_corrections(talk, game).any(|each| each.denial.is_some() && each.is_same(&played))
}

fn in_corrections(talk: &[&str], game: &Game) -> impl Iterator<Item = Mention> {
    let corrections: Vec<_> = talk.iter().copied().filter(|line| second_thoughts::is_correction(line)).collect();
    in_sentences(&corrections, game).into_iter().filter(|each| !each.readings.is_empty())
}

/// Whether a line names a move that can be played in this position, and an answer to it.
pub fn is_analysis(line: &str, game: &Game) -> bool {
    let words = labels::split(&normalise(line));
    let words: Vec<_> = words.iter().map(|word| trimmed(word)).collect();
    let moves: Vec<_> = (0..words.len()).filter(|&at| is_move_shaped(words[at], Some(game))).take(MOST).collect();
    let is_answered = |first: &str, second: &str| {
        game.readings(first).iter().any(|reading| {
            let mut next = game.clone();
            next.play(reading).is_ok() && !next.readings(second).is_empty()
        })
    };
    moves.windows(2).any(|pair| {
        let (one, other) = (words[pair[0]], words[pair[1]]);
        let is_choice = words[pair[0]..pair[1]].iter().any(|word| CHOICES.contains(word));
        !is_choice && (is_answered(one, other) || is_answered(other, one))
    })
}
