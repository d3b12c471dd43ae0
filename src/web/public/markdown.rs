//! A page of the manual as HTML.

use anyhow::Result;
use minijinja::HtmlEscape;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html::push_html};
use serde::Serialize;

use crate::{
    domain::help,
    text::{Language, phrase::say},
};

#[derive(Default, Serialize)]
pub struct Article {
    pub title: String,
    /// All that follows the title.
    html: String,
    /// The id and the words of each main heading.
    sections: Vec<(String, String)>,
}

impl Article {
    /// What the reader's language has of a page, and then what is only in English.
    pub fn translated(help::Translated { own, english }: help::Translated, language: Language) -> Result<Self> {
        let Some(english) = english.filter(|_| !language.is_english()).map(Self::of) else {
            return Ok(Self::of(own.or(english).unwrap_or_default()));
        };
        let own =
            own.map_or_else(|| Self { title: language.title(&english.title).into(), ..Self::default() }, Self::of);
        let note = language.word(&say!(help_in_english))?;
        let html =
            format!("{}<p class=\"note\">{}</p>\n<div lang=\"en\">{}</div>", own.html, HtmlEscape(&note), english.html);
        Ok(Self { html, ..own })
    }

    fn of(markdown: &str) -> Self {
        let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES);
        let title = words(&events.by_ref().take_while(|event| !ends_heading(event)).collect::<Vec<_>>());
        let (mut article, mut body, mut is_linked) = (Self { title, ..Self::default() }, Vec::new(), false);
        while let Some(event) = events.next() {
            match event {
                Event::Start(Tag::Heading { level, .. }) => {
                    let heading: Vec<_> = events.by_ref().take_while(|event| !ends_heading(event)).collect();
                    let (id, words) = (anchor(&words(&heading)), words(&heading));
                    body.push(Event::Html(format!("<{level} id=\"{id}\">").into()));
                    body.extend(heading.into_iter().chain([Event::End(TagEnd::Heading(level))]));
                    article.sections.extend((level == HeadingLevel::H2).then_some((id, words)));
                }
                Event::Start(Tag::Link { dest_url, .. }) => {
                    let target = target(&dest_url);
                    is_linked = target.is_some();
                    body.extend(target.map(|target| Event::InlineHtml(format!("<a href=\"{target}\">").into())));
                }
                Event::End(TagEnd::Link) if !is_linked => {}
                Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => {}
                event => body.push(event),
            }
        }
        push_html(&mut article.html, body.into_iter());
        // What may scroll sideways must be within reach of the keyboard.
        article.html = (article.html.replace("<pre>", "<pre tabindex=\"0\">"))
            .replace("<table>", "<div class=\"sideways\" tabindex=\"0\"><table>")
            .replace("</table>", "</table></div>");
        article
    }
}

fn ends_heading(event: &Event) -> bool {
    matches!(event, Event::End(TagEnd::Heading(_)))
}

fn words(events: &[Event]) -> String {
    events
        .iter()
        .filter_map(|event| if let Event::Text(text) | Event::Code(text) = event { Some(&**text) } else { None })
        .collect()
}

fn anchor(heading: &str) -> String {
    let words = heading.split(|each: char| !each.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// Where a link of the manual leads here. The operator's pages are not on the site.
fn target(link: &str) -> Option<String> {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let fragment = if heading.is_empty() { String::new() } else { format!("#{}", anchor(heading)) };
    if file.is_empty() {
        return Some(fragment);
    }
    let topic = file.rsplit('/').next()?.strip_suffix(".md")?;
    let topic = if topic == "players" { help::GUIDE } else { topic };
    help::page(topic).map(|_| format!("/help/{topic}{fragment}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_lead_to_help_pages_or_become_plain_words() {
        let article = Article::of("# A `b`\n\n## Next, steps\n\n[One](games/go.md#rules) and [two](setup.md).\n");
        assert_eq!((article.title.as_str(), article.sections[0].0.as_str()), ("A b", "next-steps"));
        let expected = "<h2 id=\"next-steps\">Next, steps</h2>\n<p><a href=\"/help/go#rules\">One</a> and two.</p>\n";
        assert_eq!(article.html, expected);
    }
}
