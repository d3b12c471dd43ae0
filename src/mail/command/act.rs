//! What can be typed in reply to a board.

use super::{
    order::{Act, DRAW_MARK, Misread},
    words::{as_strs, bare, keyword, keywords, number, split_ply, wrong_form},
};
use crate::{
    domain::board::{Branch, OfferKind},
    rules::{Game, LONGEST_MOVE, Label, labels},
};

/// What postal players write before their plans.
const PLAN_HEADINGS: [&str; 3] = ["conditional", "conditionals", "cond"];

/// The act, and the `#N` that guards it.
pub fn read(words: &[&str], game: Option<&Game>) -> Result<(Act, Option<usize>), Misread> {
    let lower = keywords(words);
    let act = match (as_strs(&lower).as_slice(), game) {
        ([word], _) if let Some(act) = one_word(word) => act,
        (["yes" | "yes,", "please"], _) => Act::Answer { yes: true, casual: true },
        (["no" | "no,", "thanks"] | ["no" | "no,", "thank", "you"], _) => Act::Answer { yes: false, casual: true },
        (["show", ply], _)
            if ply.starts_with('#')
                && let Some(ply) = number(ply) =>
        {
            Act::Show(Some(ply))
        }
        (["show", "#", ply], _) if let Some(ply) = number(ply) => Act::Show(Some(ply)),
        (["draw?"] | ["offer", "draw"] | ["offer", "a", "draw"] | ["i", "offer", "a", "draw"], _) => {
            Act::Offer(OfferKind::Draw)
        }
        // The umpire answers this old question unasked, beside the board.
        (["any?"], Some(game)) if game.kind().about.has_tries => Act::Show(None),
        (["resign", "match"] | ["resign", "the", "match"], _) => Act::Resign { whole_match: true },
        (["if" | "queue", "none"], _) => Act::ClearPlans,
        (["if", "any" | "anything", "then", ..], Some(game)) if let Some((text, ply)) = notation(&words[3..], game) => {
            return Ok((Act::Queue(text), ply));
        }
        (["preview", ..], Some(game)) => Act::Preview { from: None, moves: move_list(&words[1..], game, "preview")? },
        (["if" | "if:", ..], Some(game)) if let Some(line) = plan(&words[1..], game) => Act::Plan(vec![line]),
        ([heading, ..], Some(game))
            if PLAN_HEADINGS.contains(&heading.trim_end_matches(':'))
                && let Some(line) = plan(&words[1..], game) =>
        {
            Act::Plan(vec![line])
        }
        (["if", ..], Some(_)) => return Err(Misread::Doubtful(wrong_form("if", None))),
        (["queue", ..], Some(game)) => {
            let (text, ply) =
                notation(&words[1..], game).ok_or_else(|| Misread::Doubtful(wrong_form("queue", None)))?;
            return Ok((Act::Queue(text), ply));
        }
        (_, Some(game)) => {
            return notation(words, game).map(|(text, ply)| (Act::Move(text), ply)).ok_or(Misread::Chatter);
        }
        (_, None) => return Err(Misread::Chatter),
    };
    Ok((act, None))
}

fn one_word(word: &str) -> Option<Act> {
    Some(match word {
        "yes" | "no" => Act::Answer { yes: word == "yes", casual: true },
        "accept" | "decline" | "reject" => Act::Answer { yes: word == "accept", casual: false },
        "resign" => Act::Resign { whole_match: false },
        "draw" | "propose" => Act::Offer(OfferKind::Draw),
        "undo" => Act::Offer(OfferKind::Undo),
        "show" => Act::Show(None),
        "moves" => Act::Moves,
        "quarter" => Act::Quarter,
        "rematch" => Act::Rematch,
        "export" => Act::Export,
        "review" => Act::Review,
        "chat" => Act::Chat,
        _ => return None,
    })
}

/// The line of moves that these words are, legal or not, and its `#N`.
pub fn notation(words: &[&str], game: &Game) -> Option<(String, Option<usize>)> {
    let words = match words {
        [first, rest @ ..] if ["move", "play"].contains(&keyword(first).trim_end_matches(':')) => rest,
        all => all,
    };
    let line = words.join(" ");
    let (text, ply) = split_ply(&line);
    let text = with_latin_letters(text);
    let moves = text.strip_suffix(DRAW_MARK).unwrap_or(&text).trim_end();
    (!moves.is_empty() && game.is_move_line(moves)).then_some((text, ply))
}

/// Some Cyrillic letters look exactly like those of a square. The capitals that name Russian chess pieces stay.
fn with_latin_letters(text: &str) -> String {
    const LOOK_ALIKES: [(char, char); 6] = [('а', 'a'), ('А', 'A'), ('с', 'c'), ('е', 'e'), ('Е', 'E'), ('х', 'x')];
    let has_square = text.contains(|c: char| c.is_ascii_digit());
    let latin = |c| LOOK_ALIKES.iter().find(|pair| has_square && pair.0 == c).map_or(c, |pair| pair.1);
    text.chars().map(latin).collect()
}

/// Words that begin with a move, perhaps after its number. The rest is checked as it is played.
pub fn move_list(words: &[&str], game: &Game, command: &str) -> Result<Vec<String>, Misread> {
    let tidy =
        |word: String| if Label::read(&word).is_some() { word } else { bare(&word).trim_end_matches(',').to_owned() };
    let words: Vec<_> = labels::split(&words.join(" ")).into_iter().map(tidy).filter(|word| !word.is_empty()).collect();
    let moves = &words[words.iter().take_while(|word| Label::read(word).is_some()).count()..];
    if (1..=moves.len().min(LONGEST_MOVE)).any(|length| game.is_notation(&moves[..length].join(" "))) {
        Ok(words)
    } else {
        Err(Misread::Doubtful(wrong_form(command, None)))
    }
}

/// What follows `if`.
fn plan(words: &[&str], game: &Game) -> Option<Vec<Branch>> {
    let words = &words[usize::from(words.first().is_some_and(is("if")))..];
    if words.iter().any(is("then")) { branches(words, game) } else { numbered_branches(words, game) }
}

/// `A then B if C then D`.
fn branches(words: &[&str], game: &Game) -> Option<Vec<Branch>> {
    let branch = |clause: &[&str]| {
        let [condition, answer] = clause.split(is("then")).collect::<Vec<_>>().try_into().ok()?;
        let answer = move_list(answer, game, "if").ok()?;
        let unlabelled: Vec<_> = answer.iter().filter(|word| Label::read(word).is_none()).cloned().collect();
        game.is_notation(&unlabelled.join(" "))
            .then_some(Branch { condition: move_list(condition, game, "if").ok()?, answer })
    };
    words.split(is("if")).map(branch).collect()
}

/// `2... Nc6 3. Bb5 a6 4. Ba4`. With no `then`, only the numbers show that these moves follow each other.
fn numbered_branches(words: &[&str], game: &Game) -> Option<Vec<Branch>> {
    let words = move_list(words, game, "if").ok().filter(|words| words.iter().any(|word| Label::is_number(word)))?;
    let (mut moves, mut labels): (Vec<Vec<String>>, Vec<String>) = Default::default();
    for run in words.chunk_by(|one, other| Label::read(one).is_some() == Label::read(other).is_some()) {
        if Label::read(&run[0]).is_some() {
            labels = run.to_vec();
            continue;
        }
        for text in game.moves_in(run).filter(|moves| moves.iter().all(|text| game.is_notation(text)))? {
            moves.push(labels.drain(..).chain([text]).collect());
        }
    }
    let (pairs, []) = moves.as_chunks() else { return None };
    let branch =
        |[condition, answer]: &[Vec<String>; 2]| Branch { condition: condition.clone(), answer: answer.clone() };
    (game.seats() == 2 && labels.is_empty()).then(|| pairs.iter().map(branch).collect())
}

fn is(keyword: &'static str) -> impl Fn(&&str) -> bool {
    move |word| word.eq_ignore_ascii_case(keyword)
}
