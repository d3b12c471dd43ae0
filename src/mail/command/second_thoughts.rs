//! Talk that is addressed to the server: an answer to its question, or a correction of a move.

use super::{order::Act, words::is_among};
use crate::mail::inbound::normalise;

/// Only English: the reader's own words are glossed before they come here, and anyone else's are a comment.
const YES: &str = "yes yeah yep yup ok okay sure correct right exactly indeed";
/// What may stand beside a yes without changing it.
const POLITE: &str = "that that's thats it it's its is the one move my what i meant mean of course please thanks thank \
    you play go ahead";
const CORRECTIONS: &str = "typo|oops|correction|sorry i mean|i meant|i mean|no wait|wait no|actually|make that|\
    scratch that|change that|on second thought|on second thoughts|ich meinte|korrektur";

/// What a reply of talk alone comes to, when the question was whether to play a move.
pub fn answer(talk: &[&str]) -> Act {
    if is_yes(talk) { Act::Answer { yes: true, casual: true } } else { Act::VagueAnswer }
}

/// Whether talk says yes, and nothing more.
pub fn is_yes(talk: &[&str]) -> bool {
    let words: Vec<_> = talk.iter().flat_map(|line| words(line)).collect();
    words.iter().any(|word| is_among(YES, word))
        && words.iter().all(|word| is_among(YES, word) || is_among(POLITE, word))
        && !talk.iter().any(|line| line.contains('?'))
}

/// Whether a line takes back something that was typed before it.
pub fn is_correction(line: &str) -> bool {
    has_any(line, CORRECTIONS)
}

/// `phrases` are parted by `|`.
pub fn has_any(line: &str, phrases: &str) -> bool {
    let line = format!(" {} ", words(line).join(" "));
    phrases.split('|').any(|phrase| line.contains(&format!(" {phrase} ")))
}

/// The words of a line, in lower case and without punctuation.
pub fn words(line: &str) -> Vec<String> {
    let line = normalise(line).to_lowercase().replace('’', "'");
    line.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
