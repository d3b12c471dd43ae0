//! What a whole translation has, beside its phrases.

use super::{commands, help};
use crate::{
    games,
    text::{
        Language,
        audit::{self, Expected, Finding},
    },
};

/// What a language's files get wrong or lack, the gravest first.
pub fn findings(language: Language) -> Vec<Finding> {
    let abouts = || games::all().map(|kind| kind.about);
    let topics = [help::GUIDE, "tutorial"].into_iter().chain(abouts().map(|about| about.name));
    let expected = Expected {
        titles: abouts().map(|about| about.title).chain(help::guides().map(|(_, title)| title)).collect(),
        pages: topics.map(help::path).collect(),
        is_taken: |word| commands::all_names().chain(games::names()).any(|name| name == word),
    };
    audit::audit(language, &expected)
}
