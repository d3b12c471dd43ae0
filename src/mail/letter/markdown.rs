//! Turns a page of the manual into the two parts of a mail. Links lose their targets, since a mail has no `docs/`.

use minijinja::HtmlEscape;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde::Serialize;

use super::plain;
use crate::text::Language;

const MONOSPACE: &str = "font-family:Menlo,Consolas,monospace";

/// The same words for both parts of the mail. `text` is wrapped, and `html` is escaped.
#[derive(Serialize)]
pub struct Words {
    pub text: String,
    pub html: String,
}

impl Words {
    pub(super) fn of(worded: &str, language: Language) -> Option<Self> {
        let spans = worded.split('`').enumerate().map(|(index, span)| match index % 2 {
            0 => HtmlEscape(span).to_string().replace('\n', "<br>"),
            _ => code(span),
        });
        (!worded.is_empty()).then(|| Self { text: plain::prose(worded, language), html: spans.collect() })
    }
}

pub fn words(markdown: &str, language: Language) -> Words {
    let is_link = |event: &Event| {
        matches!(event, Event::Start(Tag::Link { .. } | Tag::Image { .. }) | Event::End(TagEnd::Link | TagEnd::Image))
    };
    let events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter(|event| !is_link(event)).collect();
    Words { text: text(&events, language), html: html(events) }
}

/// Something that the reader might type.
pub fn code(typed: &str) -> String {
    format!("<code style=\"{MONOSPACE};font-weight:bold\">{}</code>", HtmlEscape(typed))
}

/// Mail clients drop style sheets, so the styles go inline.
fn html(events: Vec<Event>) -> String {
    let mut html = String::new();
    let styled = events.into_iter().map(|event| match event {
        Event::Code(typed) => Event::InlineHtml(code(&typed).into()),
        Event::Start(Tag::CodeBlock(_)) => {
            Event::Html(format!("<pre style=\"{MONOSPACE};font-size:13px;line-height:1.3;overflow-x:auto\">").into())
        }
        Event::End(TagEnd::CodeBlock) => Event::Html("</pre>".into()),
        other => other,
    });
    pulldown_cmark::html::push_html(&mut html, styled);
    let cell = "style=\"padding:4px 12px 4px 0;text-align:left;vertical-align:top\"";
    let styles = [
        ("h1", "style=\"font-size:22px\""),
        ("h2", "style=\"font-size:18px\""),
        ("h3", "style=\"font-size:16px\""),
        ("th", cell),
        ("td", cell),
    ];
    styles.iter().fold(html, |html, (tag, style)| html.replace(&format!("<{tag}>"), &format!("<{tag} {style}>")))
}

fn text(events: &[Event], language: Language) -> String {
    let mut blocks: Vec<String> = Vec::new();
    let (mut inline, mut items, mut rows) = (String::new(), Vec::new(), Vec::<Vec<String>>::new());
    // The number of the next item, while inside a list.
    let mut list: Option<Option<u64>> = None;
    for event in events {
        match event {
            Event::Text(text) => inline.push_str(text),
            Event::Code(typed) => inline.push_str(&plain::quote(typed, language)),
            Event::SoftBreak | Event::HardBreak => inline.push(' '),
            Event::Start(Tag::List(first)) => list = Some(*first),
            Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Vec::new()),
            Event::End(TagEnd::Paragraph) if list.is_some() => inline.push(' '),
            Event::End(TagEnd::Paragraph) => blocks.push(plain::wrap(&std::mem::take(&mut inline), "", "")),
            Event::End(TagEnd::Heading(_)) => {
                blocks.push(plain::wrap(&format!("== {} ==", std::mem::take(&mut inline)), "", ""))
            }
            Event::End(TagEnd::CodeBlock) => {
                blocks.push(textwrap::indent(std::mem::take(&mut inline).trim_end(), "  "))
            }
            Event::End(TagEnd::TableCell) => {
                rows.last_mut().into_iter().for_each(|row| row.push(std::mem::take(&mut inline)))
            }
            Event::End(TagEnd::Table) => blocks.push(plain::table(&std::mem::take(&mut rows))),
            Event::End(TagEnd::Item) => {
                let bullet =
                    list.flatten().map_or("  * ".into(), |first| format!("  {}. ", first + items.len() as u64));
                items.push(plain::wrap(std::mem::take(&mut inline).trim(), &bullet, &" ".repeat(bullet.len())));
            }
            Event::End(TagEnd::List(_)) => {
                list = None;
                blocks.push(std::mem::take(&mut items).join("\n"));
            }
            _ => {}
        }
    }
    blocks.join("\n\n")
}
