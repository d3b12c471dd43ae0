//! Finds what a misspelt word was meant to be.

/// The known word closest to `typed`, if one is close: one slip in a short word, two in a long one.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = typed.chars().count();
    let slips = match length {
        0..=2 | 31.. => return None,
        3..=5 => 1,
        _ => 2,
    };
    let typed = typed.to_lowercase();
    let own = letters(&typed);
    // Every line of every letter comes through here. A slip adds at most one letter and loses at most one, which rules
    // most words out cheaply.
    let may_be_near = |word: &&str| {
        let word_length = if word.is_ascii() { word.len() } else { word.chars().count() };
        word_length.abs_diff(length) <= slips && {
            let theirs = letters(word);
            (own & !theirs).count_ones().max((theirs & !own).count_ones()) as usize <= slips
        }
    };
    let scored = known.into_iter().filter(may_be_near).map(|word| (strsim::damerau_levenshtein(&typed, word), word));
    scored.filter(|&(distance, _)| distance <= slips).min_by_key(|&(distance, _)| distance).map(|(_, word)| word)
}

/// Which letters a word has, as bits. Letters that share a bit only make the test above more lenient.
fn letters(word: &str) -> u64 {
    word.chars().fold(0, |bits, letter| bits | 1 << (u32::from(letter) % 64))
}
