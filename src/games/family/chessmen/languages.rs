//! The letters and names of the pieces in the main European languages, so that none is ever dropped from a move.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::algebraic::{self, Algebraic};
use crate::rules::{Figure, MoveError};

/// For each piece: its figurine, its letters other than English, and its names. A name is in lower case and has no
/// accents, and one that ends in `-` takes any short ending.
const PIECES: [(Figure, char, &str, &str); 6] = [
    (
        Figure::Pawn,
        '♙',
        "",
        "pawn bauer- pion peon pedone peao bonde- pionek pionkiem pesec pescem gyalog- sotilas пешк- пішак-",
    ),
    (
        Figure::Knight,
        '♘',
        "s c p j h к",
        "knight horse springer- springare- pferd cavalier caballo cavallo cavalo cavall paard skocz- jezd- huszar- ratsu- \
         конь коня конем кінь",
    ),
    (
        Figure::Bishop,
        '♗',
        "l f a g s с",
        "bishop laufer- laeufer- fou alfil alfiere bispo loper- løper- løber- lopare- goniec gonc- strel- futo- lahetti \
         nebun- слон-",
    ),
    (
        Figure::Rook,
        '♖',
        "t w v л т",
        "rook castle turm tour torre toren torn tornet tarn- tarnet wiez- vez vezi bastya- torni ладь- тура",
    ),
    (
        Figure::Queen,
        '♕',
        "d h v ф",
        "queen dame dama damen donna regina reina reine rainha konigin koningin dronning- drottning- hetman- damou vezer- \
         kuningatar ферз-",
    ),
    (
        Figure::King,
        '♔',
        "r кр",
        "king konig koenig roi rey re rei koning konge- kung- krol- kral- kiraly- kuningas корол-",
    ),
];
const LONGEST_ENDING: usize = 4;
/// After one of these, a piece is the opponent's.
const YOUR: &str = "your dein deine deinen deinem ton ta votre tu tuo tua teu seu sua jouw din ditt твой твоя твоего";
const TAKES: &str =
    "take takes taking capture captures nimmt nehme schlagt schlage prend prends prende toma tomo captura";

/// The legal moves that a text is with another language's letters. `None` if it has none, or English settles it.
pub fn readings(board: &impl Algebraic, text: &str) -> Option<Vec<String>> {
    let first = text.chars().next()?;
    let names_its_origin = text.chars().nth(1).is_some_and(|second| second.is_ascii_digit());
    // Our own notation always means what it says. But a capital C or D may be a piece, or a file that a phone capitalised.
    let is_settled = !first.is_uppercase() || "KQRBN".contains(first) || names_its_origin;
    if is_settled && matches!(algebraic::read(board, text), Ok(_) | Err(MoveError::Ambiguous(_))) {
        return None;
    }
    let (mut moves, mut is_notation) = (Vec::new(), false);
    for translated in translations(text) {
        match algebraic::read(board, &translated) {
            Ok(mv) => moves.push(board.notation(mv)),
            Err(MoveError::Ambiguous(several)) => moves.extend(several),
            Err(MoveError::Illegal(_)) => {}
            Err(MoveError::Unreadable) => continue,
        }
        is_notation = true;
    }
    is_notation.then_some(moves)
}

/// The text with a figurine for its first letter, or for its last, which is a promotion.
fn translations(text: &str) -> Vec<String> {
    let text = text.trim_end_matches(['+', '#', ')']).to_lowercase();
    let mut translations = Vec::new();
    for (_, figurine, letters, _) in PIECES {
        for letter in letters.split_whitespace() {
            // No letter is followed by a space, or "a b4" would be an Alfil's move.
            let rest = text.strip_prefix(letter).filter(|rest| !rest.starts_with(' '));
            translations.extend(rest.map(|rest| format!("{figurine}{rest}")));
            let pawn_move =
                text.strip_suffix(letter).filter(|rest| rest.trim_end_matches(['=', '(']).ends_with(['1', '8']));
            translations.extend(pawn_move.map(|rest| format!("{rest}{figurine}")));
        }
    }
    translations
}

/// The legal moves that fit both a move and the pieces named before and after it. `None` if the words add nothing.
pub fn described(board: &impl Algebraic, text: &str, before: &[String], after: &[String]) -> Option<Vec<String>> {
    let [before, after] = [before, after].map(|words| words.iter().map(|word| plain(word)).collect::<Vec<_>>());
    let Some(square) = algebraic::square(text.to_lowercase().trim_start_matches('x')) else {
        // This move says which piece it is, so a name further off is only talk.
        let named = pieces_named(&before[before.len().saturating_sub(2)..]);
        let mv = algebraic::read(board, text).ok().filter(|_| !named.is_empty())?;
        return Some(fitting(board, vec![mv], named));
    };
    let named = [pieces_named(&before), pieces_named(&after)].concat();
    let mut moves = board.arrivals(square);
    if named.is_empty() {
        let says_takes = before.iter().any(|word| TAKES.split(' ').any(|verb| verb == word));
        moves.retain(|&mv| board.cast(mv).victim.is_some());
        return (says_takes && !moves.is_empty()).then(|| moves.iter().map(|&mv| board.notation(mv)).collect());
    }
    Some(fitting(board, moves, named))
}

/// Of moves to one square, those that the named pieces fit: as the mover, the promotion or the piece that is taken.
fn fitting<A: Algebraic>(board: &A, mut moves: Vec<A::Move>, mut named: Vec<Figure>) -> Vec<String> {
    let victim = moves.first().and_then(|&mv| board.cast(mv).victim);
    if let Some(at) = named.iter().position(|&piece| Some(piece) == victim) {
        named.remove(at);
    }
    let is_named = |piece: Option<Figure>| piece.is_some_and(|piece| named.contains(&piece));
    let names_promotion = moves.iter().any(|&mv| is_named(board.cast(mv).promotion));
    moves.retain(|&mv| match board.cast(mv).promotion {
        promotion @ Some(_) if names_promotion => is_named(promotion),
        _ => named.is_empty() || is_named(board.cast(mv).mover),
    });
    moves.iter().map(|&mv| board.notation(mv)).collect()
}

fn pieces_named(words: &[String]) -> Vec<Figure> {
    let is_yours = |at: usize| at > 0 && YOUR.split(' ').any(|your| plain(your) == words[at - 1]);
    (0..words.len()).filter_map(|at| piece_called(&words[at]).filter(|_| !is_yours(at))).collect()
}

fn piece_called(word: &str) -> Option<Figure> {
    let is_name = |name: &str| match name.strip_suffix('-') {
        Some(stem) => word.strip_prefix(stem).is_some_and(|ending| ending.chars().count() <= LONGEST_ENDING),
        None => name == word,
    };
    // White and black figurines are six apart.
    let is_figurine = |white: char| word.chars().eq([white]) || word.chars().map(u32::from).eq([u32::from(white) + 6]);
    PIECES
        .iter()
        .find(|(_, figurine, _, names)| is_figurine(*figurine) || names.split(' ').any(is_name))
        .map(|piece| piece.0)
}

/// In lower case, less accents, punctuation and an elided article.
fn plain(word: &str) -> String {
    let word: String = word.to_lowercase().nfd().filter(|&c| !is_combining_mark(c)).collect();
    let word = word.trim_matches(|c: char| c.is_ascii_punctuation() || "¿¡«»“”".contains(c));
    ["l'", "l’", "d'", "d’"].iter().find_map(|article| word.strip_prefix(article)).unwrap_or(word).to_owned()
}
