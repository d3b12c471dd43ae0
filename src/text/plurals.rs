//! Which form of a word goes with a number, by the rules of Unicode's CLDR.

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

/// The names of the categories, in the order in which a template gives their forms.
const CATEGORIES: [(PluralCategory, &str); 6] = [
    (PluralCategory::ZERO, "zero"),
    (PluralCategory::ONE, "one"),
    (PluralCategory::TWO, "two"),
    (PluralCategory::FEW, "few"),
    (PluralCategory::MANY, "many"),
    (PluralCategory::OTHER, "other"),
];

pub struct Plurals {
    rules: PluralRules,
    /// Those that the language has.
    pub categories: Vec<&'static str>,
}

impl Plurals {
    /// `None` if CLDR has no such language.
    pub fn of(code: &str) -> Option<Self> {
        let rules =
            |code: &str| PluralRules::create(code.parse::<LanguageIdentifier>().ok()?, PluralRuleType::CARDINAL).ok();
        let rules = rules(code).or_else(|| rules(code.split('-').next()?))?;
        // The crate does not list a language's categories, but these numbers reach them all.
        let reached: Vec<_> =
            (0..=21_u32).chain([100]).map(|count| rules.select(count)).chain([rules.select("1.5")]).flatten().collect();
        let had = CATEGORIES.iter().filter(|(category, name)| reached.contains(category) || *name == "other");
        Some(Self { categories: had.map(|(_, name)| *name).collect(), rules })
    }

    /// The place of a number's category among the language's.
    pub fn place(&self, number: f64) -> Option<usize> {
        let category = self.rules.select(number).ok()?;
        let (_, name) = CATEGORIES.iter().find(|(each, _)| *each == category)?;
        self.categories.iter().position(|each| each == name)
    }
}

#[cfg(test)]
mod tests {
    use super::Plurals;

    /// From the chart of language plural rules that Unicode publishes.
    #[test]
    fn numbers_fall_into_the_categories_of_cldr() {
        for (code, expected) in [
            ("en", "other one other other other other"),
            ("fr", "one one one other other one"),
            ("ja", "other other other other other other"),
            ("pl", "many one other few many other"),
            ("de-at", "other one other other other other"),
        ] {
            let plurals = Plurals::of(code).unwrap();
            let named = [0.0, 1.0, 1.5, 22.0, 25.0, 0.5].map(|count| plurals.categories[plurals.place(count).unwrap()]);
            assert_eq!(named.join(" "), expected, "{code}");
        }
    }
}
