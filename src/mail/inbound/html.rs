//! HTML as rows, with the marks that clients put on quotes and signatures.

use std::mem::take;

use html5ever::{ParseOpts, tendril::TendrilSink};
use scraper::{ElementRef, Html, HtmlTreeSink, Node, node::Element};

use super::{
    limits::{self, Unreadable},
    row::{Markup, Row, is_move_link},
};

const UNSEEN: &[&str] = &["head", "style", "script", "title", "template", "noscript", "xml", "s", "strike", "del"];
const UNSEEN_STYLES: &[&str] = &["display:none", "line-through"];
const BLOCKS: &[&str] = &[
    "address",
    "article",
    "aside",
    "blockquote",
    "caption",
    "center",
    "dd",
    "details",
    "div",
    "dl",
    "dt",
    "fieldset",
    "figure",
    "footer",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "li",
    "main",
    "ol",
    "p",
    "pre",
    "section",
    "table",
    "tr",
    "ul",
];
/// Parts of a class or id, in lower case. Clients put prefixes of their own on those that they quote.
const NAMES: &[(&str, Markup)] = &[
    ("turnpost", Markup::Quote),
    ("yahoo_quoted", Markup::Quote),
    ("protonmail_quote", Markup::Quote),
    ("gmail_attr", Markup::Quote),
    ("moz-forward-container", Markup::QuoteStart),
    ("divrplyfwdmsg", Markup::QuoteStart),
    ("mail-editor-reference-message", Markup::QuoteStart),
    ("olk_src_body_section", Markup::QuoteStart),
    ("stopspelling", Markup::QuoteStart),
    ("zwchr", Markup::QuoteStart),
    ("zmail_extra", Markup::QuoteStart),
    // iOS copies this id to the lines that are typed above the signature.
    ("applemailsignature", Markup::None),
    ("signature", Markup::Aside),
    ("_mailautosig", Markup::Aside),
];
/// How much the parser gets between checks of the limits.
const PIECE_BYTES: usize = 256;

pub fn rows(source: &str) -> Result<Vec<Row>, Unreadable> {
    let mut page = RowWriter::default();
    page.add(parse(source)?.root_element(), Inherited::default())?;
    page.end_row();
    Ok(page.rows)
}

/// The parser's time is quadratic in depth and in the attributes of a tag, and it copies elements that are left open.
/// No scan of the source foresees all that, so it is fed in small pieces, each only if the tree is within the limits.
fn parse(source: &str) -> Result<Html, Unreadable> {
    let mut parser = html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), ParseOpts::default());
    let (mut rest, mut nodes, mut items, mut words) = (source, 0, 0, 0);
    while !rest.is_empty() {
        let piece;
        (piece, rest) = rest.split_at(rest.ceil_char_boundary(PIECE_BYTES));
        parser.process(piece.into());
        let html = parser.tokenizer.sink.sink.0.borrow();
        let new = html.tree.nodes().len() - nodes;
        nodes += new;
        let gaps = piece.as_bytes().windows(2).filter(|pair| is_gap(pair[0]) && !is_gap(pair[1])).count();
        words = if new == 0 { words + 1 + gaps } else { 0 };
        for node in html.tree.nodes().rev().take(new) {
            let attributes = node.value().as_element().map_or(0, |element| element.attrs.len());
            items += 1 + attributes;
            if node.ancestors().nth(limits::HTML_DEPTH).is_some() {
                return Err(Unreadable::TooDeep);
            }
            if attributes > limits::HTML_ATTRIBUTES || items > limits::HTML_ITEMS {
                return Err(Unreadable::TooMuchText);
            }
        }
        if words > limits::HTML_WORDS {
            return Err(Unreadable::TooMuchText);
        }
    }
    Ok(parser.finish())
}

/// What can stand between two attributes.
fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b"/\"'".contains(&byte)
}

/// What an element hands down to its children.
#[derive(Clone, Copy, Default)]
struct Inherited {
    mark: Markup,
    in_link: bool,
    keeps_lines: bool,
    depth: usize,
}

#[derive(Default)]
struct RowWriter {
    rows: Vec<Row>,
    line: String,
    mark: Markup,
    has_link: bool,
}

impl RowWriter {
    fn add(&mut self, node: ElementRef, outer: Inherited) -> Result<(), Unreadable> {
        // The parser can move elements deeper after they were checked.
        if outer.depth > limits::HTML_DEPTH {
            return Err(Unreadable::TooDeep);
        }
        let element = node.value();
        let name = element.name();
        let css = element.attr("style").unwrap_or_default().to_ascii_lowercase().replace(char::is_whitespace, "");
        if UNSEEN.contains(&name)
            || element.attr("hidden").is_some()
            || UNSEEN_STYLES.iter().any(|rule| css.contains(rule))
        {
            return Ok(());
        }
        // Some gateways rewrite links, so in a quote any link counts.
        let is_ours = |href| outer.mark == Markup::Quote || is_move_link(href);
        let in_link = outer.in_link || element.attr("href").is_some_and(is_ours);
        let keeps_lines = outer.keeps_lines || name == "pre" || css.contains("white-space:pre");
        let style =
            Inherited { mark: outer.mark.max(mark_of(node, &css)), in_link, keeps_lines, depth: outer.depth + 1 };
        let stands_alone = BLOCKS.contains(&name) || style.mark != outer.mark;
        if stands_alone {
            self.end_row();
        }
        match name {
            "br" => self.break_line(outer.mark),
            "hr" => self.rows.push(Row::new("_____", style.mark)),
            "td" | "th" => self.line.push(' '),
            _ => {}
        }
        for child in node.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.write(text, style),
                (_, Some(inner)) => self.add(inner, style)?,
                _ => {}
            }
        }
        if stands_alone {
            self.end_row();
        }
        Ok(())
    }

    fn write(&mut self, text: &str, style: Inherited) {
        for c in text.chars() {
            if c == '\n' && style.keeps_lines {
                self.break_line(style.mark);
            } else if !c.is_ascii_whitespace() {
                self.line.push(c);
                self.mark = self.mark.max(style.mark);
                self.has_link |= style.in_link;
            } else if style.keeps_lines || !self.line.ends_with(' ') {
                self.line.push(' ');
            }
        }
    }

    fn break_line(&mut self, mark: Markup) {
        let row = Row::new(&self.line, take(&mut self.mark).max(mark));
        self.rows.push(Row { has_link: take(&mut self.has_link) || row.has_link, ..row });
        self.line.clear();
    }

    fn end_row(&mut self) {
        if !self.line.trim_ascii().is_empty() {
            self.break_line(Markup::None);
        }
        self.line.clear();
    }
}

fn mark_of(node: ElementRef, css: &str) -> Markup {
    let element = node.value();
    let names = names_of(element);

    match element.name() {
        "br" | "html" | "body" => Markup::None,

        // Gmail's indent button makes a blockquote with no border.
        "blockquote" if names.trim().is_empty() && css.contains("40px;border:none") => Markup::None,
        "blockquote" => Markup::Quote,
        _ if element.attr("name") == Some("quote") => Markup::Quote,
        _ if css.contains("_mailautosig") || element.attr("data-signatureblock").is_some() => Markup::Aside,
        "div" if names.trim().is_empty() && has_left_bar(css) => Markup::Aside,
        // Gmail puts answers between the blockquotes inside this wrapper.
        _ if names.contains("gmail_quote")
            && !node.child_elements().any(|each| each.value().name() == "blockquote") =>
        {
            Markup::Aside
        }
        _ => NAMES.iter().find(|(name, _)| names.contains(name)).map_or(Markup::None, |&(_, mark)| mark),
    }
}

fn has_left_bar(css: &str) -> bool {
    css.split(';').any(|rule| rule.starts_with("border-left:") && rule.contains("solid"))
}

fn names_of(element: &Element) -> String {
    ["class", "id", "name", "type", "data-smartmail"]
        .map(|name| element.attr(name).unwrap_or_default())
        .join(" ")
        .to_ascii_lowercase()
}
