//! Putting right the word that a refusal found misspelt.

use super::{
    context::Context,
    line::read_line,
    order::{Misread, Order},
    words::trimmed,
};
use crate::{
    mail::inbound::normalise,
    text::{nearest::nearest, phrase::Phrase},
};

/// A line with more misspelt words than this is not worth a suggestion.
pub const MOST_SLIPS: usize = 3;

/// The order that a line becomes with the `nearest` word that its refusal names. A line that holds a password
/// becomes none, since it can be neither stored nor repeated.
pub fn respelt(line: &str, why: &Phrase, context: Context) -> Option<Order> {
    let (mut line, mut why) = (normalise(line), why.clone());
    for _ in 0..MOST_SLIPS {
        line = with_nearest(&line, &why)?;
        match read_line(&line, Context { among_banter: false, ..context }) {
            Ok(order) => return Some(order).filter(|order| !order.holds_password()),
            Err(Misread::Doubtful(next) | Misread::Mistake(next)) => why = next,
            Err(Misread::Chatter) => return None,
        }
    }
    None
}

fn with_nearest(line: &str, why: &Phrase) -> Option<String> {
    let meant = why.facts["nearest"].as_str()?;
    let named = why.facts["word"].as_str().or(why.facts["name"].as_str());
    let is_slip = |word: &str| match named {
        Some(named) => word.eq_ignore_ascii_case(named),
        None => !word.eq_ignore_ascii_case(meant) && nearest(word, [meant]).is_some(),
    };
    let mut words: Vec<_> = line.split(' ').map(str::to_owned).collect();
    let word = words.iter_mut().find(|word| is_slip(stem(word)))?;
    *word = word.replacen(stem(word), meant, 1);
    Some(words.join(" "))
}

/// A word without its punctuation, or an option's name.
fn stem(word: &str) -> &str {
    trimmed(word.split('=').next().unwrap_or(word))
}
