//! The body as rows: once for a client that prefers HTML, and once more if the mail offers plain text instead.

use super::{
    html,
    limits::{self, Unreadable},
    mime::{Content, Text},
    plain,
    row::Row,
};

#[derive(Default)]
pub struct BodyRows {
    /// Empty if the mail has no HTML, or none that can be read.
    pub html: Vec<Row>,
    /// Empty if the mail has no plain text, or none apart from what is in `html`.
    pub plain: Vec<Row>,
    /// Everything that was decoded.
    pub text: String,
}

impl BodyRows {
    pub fn read(content: &Content) -> (Self, Option<Unreadable>) {
        let has_html = content.texts.iter().any(Text::is_html);
        let has_plain = content.texts.iter().any(|part| !part.is_html() && (part.is_alternative || !has_html));
        let view = |exists: bool, wants_html: bool| {
            let shown = content.texts.iter().filter(|part| !part.is_alternative || part.is_html() == wants_html);
            if exists && content.fault.is_none() { rows(&shown.collect::<Vec<_>>()) } else { Ok(Vec::new()) }
        };
        let (html, plain) = (view(has_html, true), view(has_plain, false));
        let fault = html.as_ref().err().or(plain.as_ref().err()).copied();
        let (html, plain) = (html.unwrap_or_default(), plain.unwrap_or_default());

        let sources =
            content.texts.iter().filter(|part| !part.is_html() || html.is_empty()).map(|part| part.text.as_str());
        let text = sources.chain(html.iter().map(|row| row.text.as_str())).collect::<Vec<_>>().join("\n");
        // One form that can be read is enough.
        let is_blank = html.iter().chain(&plain).all(Row::is_blank);
        let fault = fault.or(content.has_winmail.then_some(Unreadable::Winmail)).filter(|_| is_blank);
        let encrypted =
            content.texts.iter().any(|part| plain::is_encrypted(&part.text)).then_some(Unreadable::Encrypted);
        (Self { html, plain, text }, content.fault.or(encrypted).or(fault))
    }
}

fn rows(parts: &[&Text]) -> Result<Vec<Row>, Unreadable> {
    let within = |amount: usize, limit| if amount > limit { Err(Unreadable::TooMuchText) } else { Ok(()) };
    let bytes = |html: bool| parts.iter().filter(|part| part.is_html() == html).map(|part| part.text.len()).sum();
    within(bytes(true), limits::HTML_BYTES)?;
    within(bytes(false), limits::PLAIN_BYTES)?;
    let mut rows = Vec::new();
    for part in parts {
        if part.is_html() {
            rows.extend(html::rows(&part.text)?);
        } else {
            within(part.text.lines().count(), limits::TEXT_LINES)?;
            rows.extend(plain::rows(&part.text, part.format));
        }
        within(rows.len(), limits::TEXT_LINES)?;
        rows.push(Row::default());
    }
    Ok(rows)
}
