//! Finds what a misspelt word was meant to be.

/// The known word closest to `typed`, if one is close: one slip in a short word, two in a long one.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let slips = match typed.chars().count() {
        0..=2 | 31.. => return None,
        3..=5 => 1,
        _ => 2,
    };
    let typed = typed.to_lowercase();
    // Every line of every letter comes through here. A slip adds at most one letter, which rules most words out cheaply.
    let may_be_near = |word: &&str| {
        word.chars().count().abs_diff(typed.chars().count()) <= slips
            && typed.chars().filter(|&letter| !word.contains(letter)).count() <= slips
    };
    let scored = known.into_iter().filter(may_be_near).map(|word| (strsim::damerau_levenshtein(&typed, word), word));
    scored.filter(|&(distance, _)| distance <= slips).min_by_key(|&(distance, _)| distance).map(|(_, word)| word)
}
