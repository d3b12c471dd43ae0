//! A subject, less what clients and gateways stack on it.

use super::text::normalise;

const REPLY: &[&str] = &[
    "re",
    "aw",
    "sv",
    "vs",
    "antw",
    "antwort",
    "odp",
    "res",
    "ref",
    "rif",
    "r",
    "ynt",
    "vá",
    "atb",
    "ats",
    "odg",
    "bls",
    "réf",
    "rép",
    "απ",
    "σχετ",
    "отв",
    "ответ",
    "на",
    "відп",
    "השב",
    "תשובה",
    "رد",
    "پاسخ",
    "回复",
    "回覆",
    "答复",
    "答覆",
    "返信",
    "회신",
    "답장",
    "ตอบกลับ",
    "trả lời",
    "उत्तर",
];
const FORWARD: &[&str] = &[
    "fw",
    "fwd",
    "wg",
    "tr",
    "rv",
    "enc",
    "vb",
    "vl",
    "i",
    "pd",
    "doorst",
    "ilt",
    "πρθ",
    "пересл",
    "转发",
    "轉寄",
    "転送",
    "전달",
];
const WARNINGS: &[&str] = &["ext", "external", "extern", "externe", "externo", "esterno", "spam", "caution", "外部"];
const BRACKETS: [(char, char); 6] = [('[', ']'), ('(', ')'), ('{', '}'), ('<', '>'), ('【', '】'), ('*', '*')];
/// The most characters in a prefix or tag.
const LONGEST: usize = 48;

pub struct Subject {
    pub text: String,
    pub is_reply: bool,
}

impl Subject {
    pub fn read(header: &str) -> Self {
        let whole = normalise(header);
        let (mut rest, mut is_reply) = (whole.as_str(), false);
        loop {
            if let Some(after) = after_tag(rest) {
                rest = after;
            } else if let Some((word, after)) = prefix(rest)
                && [REPLY, FORWARD, WARNINGS].iter().any(|words| words.contains(&word.as_str()))
            {
                is_reply |= REPLY.contains(&word.as_str());
                rest = after;
            } else {
                return Self { text: before_warning(rest).to_owned(), is_reply };
            }
        }
    }
}

/// The word before a colon, in lower case and less a count such as `Re[2]`, and what follows the colon.
pub fn prefix(subject: &str) -> Option<(String, &str)> {
    let (word, rest) = split_near(subject, ':')?;
    let word = word.trim_end_matches(|c: char| c.is_ascii_digit() || "[]()^*. ".contains(c));
    Some((word.to_lowercase(), rest.trim_start()))
}

/// What follows an opening tag: any words in square brackets, or a warning in others.
pub fn after_tag(text: &str) -> Option<&str> {
    let &(open, close) = BRACKETS.iter().find(|(open, _)| text.starts_with(*open))?;
    let (tag, rest) = split_near(text.trim_start_matches(open), close)?;
    let rest = rest.trim_start_matches([close, ':', ' ']);
    (is_warning(tag) || "[【".contains(open) && !rest.is_empty() && !tag.contains(char::is_numeric)).then_some(rest)
}

fn before_warning(subject: &str) -> &str {
    match subject.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')) {
        Some((rest, tag)) if is_warning(tag) => rest.trim_end(),
        _ => subject,
    }
}

fn is_warning(tag: &str) -> bool {
    tag.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| WARNINGS.contains(&word))
}

fn split_near(text: &str, sign: char) -> Option<(&str, &str)> {
    text.chars().take(LONGEST).any(|c| c == sign).then(|| text.split_once(sign))?
}
