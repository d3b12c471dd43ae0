//! The headers and the MIME tree of a letter.

use anyhow::Result;
use data_encoding::BASE64_MIME;
use lettre::{
    Message,
    message::{
        Attachment, Body, Mailbox, MessageBuilder, MultiPart, SinglePart,
        header::{ContentTransferEncoding, ContentType, HeaderName, HeaderValue},
    },
};
use mail_parser::MessageParser;

use super::{Outgoing, links::Links, page::Page};
use crate::domain::{address::Address, key::Key, stop_link};

/// RFC 5322 §2.1.1 allows 998. A relay that adds to a line must not find it at the limit.
const LONGEST_LINE: usize = 900;

pub fn assemble(letter: &Outgoing, links: &Links, page: Page, text: &str, html: Option<String>) -> Result<Vec<u8>> {
    let message = headers(letter, links, page.subject)?;
    let text = SinglePart::plain(text.to_owned());
    let mut files = Vec::new();
    for file in letter.notice.sections.iter().filter_map(|section| section.file.as_ref()) {
        files.push(Attachment::new(file.name.clone()).body(file.text.clone(), ContentType::parse(&file.mime)?));
    }
    let with_files = |body: MultiPart| files.iter().cloned().fold(body, MultiPart::singlepart);
    let Some(html) = html.map(html_part) else {
        let message = if files.is_empty() {
            message.singlepart(text)
        } else {
            message.multipart(with_files(MultiPart::mixed().singlepart(text)))
        };
        return Ok(message?.formatted());
    };
    let body = MultiPart::alternative().singlepart(text);
    let mut pictures = Vec::new();
    for part in page.parts {
        let chart = part.chart.and_then(|chart| Some(("chart.png", chart.picture?)));
        for (name, picture) in chart.into_iter().chain(part.board.and_then(|board| Some(("board.png", board.picture?))))
        {
            let png = Attachment::new_inline_with_name(picture.cid, name.into());
            pictures.push(png.body(in_base64(&picture.png), ContentType::parse("image/png")?));
        }
    }
    let body = if pictures.is_empty() {
        body.singlepart(html)
    } else {
        body.multipart(pictures.into_iter().fold(related_to_html()?.singlepart(html), MultiPart::singlepart))
    };
    Ok(message
        .multipart(if files.is_empty() { body } else { with_files(MultiPart::mixed().multipart(body)) })?
        .formatted())
}

/// RFC 2387 §3.1 requires the type of the first part, which lettre leaves out.
fn related_to_html() -> Result<MultiPart> {
    let mut related = MultiPart::related().build();
    let kind = format!(r#"multipart/related; type="text/html"; boundary="{}""#, related.boundary());
    related.headers_mut().set(ContentType::parse(&kind)?);
    Ok(related)
}

/// lettre would quote any line over 76 characters, which takes time and adds a tenth.
fn html_part(html: String) -> SinglePart {
    // Counting is quicker than stopping at the first, since it takes many bytes at once.
    let is_7bit = html.bytes().filter(|byte| !matches!(byte, b' '..=b'~' | b'\n')).count() == 0;
    if !is_7bit || html.split('\n').any(|line| line.len() > LONGEST_LINE) {
        return SinglePart::html(html);
    }
    SinglePart::html(Body::dangerous_pre_encoded(html.replace('\n', "\r\n").into(), ContentTransferEncoding::SevenBit))
}

fn in_base64(bytes: &[u8]) -> Body {
    let mut encoded = BASE64_MIME.encode(bytes);
    encoded.truncate(encoded.trim_end().len());
    Body::dangerous_pre_encoded(encoded.into(), ContentTransferEncoding::Base64)
}

fn headers(letter: &Outgoing, links: &Links, subject: &str) -> Result<MessageBuilder> {
    let Outgoing { config, notice, to, id, key, date } = *letter;
    let web = config.web.as_ref().filter(|web| web.is_https());
    let one_click = web.map(|web| format!("<{}/stop/{}>, ", web.url, stop_link::token(id, key)));
    let (domain, key, board) = (config.address.domain(), key.expose(), notice.board());
    let mailbox =
        |name: Option<&String>, address: &Address| anyhow::Ok(Mailbox::new(name.cloned(), address.as_str().parse()?));
    let answered = notice.in_reply_to.as_ref().map(|id| format!("<{id}>"));
    // The root joins a game's letters into one thread. The key comes last, for providers that replace our Message-ID.
    let root = board.map(|view| format!("<{}.{}.{}>", view.game, view.number, config.address));
    let references: Vec<_> =
        [root, answered.clone(), Some(format!("<{key}.key@{domain}>"))].into_iter().flatten().collect();
    let others = [
        ("In-Reply-To", answered),
        ("Content-Language", Some(letter.language().code().into())),
        ("Auto-Submitted", Some(if notice.is_answer { "auto-replied" } else { "auto-generated" }.into())),
        ("X-Auto-Response-Suppress", Some("OOF, AutoReply".into())),
        ("X-MS-Reactions", Some("disallow".into())),
        ("List-Unsubscribe", Some(format!("{}<{}>", one_click.unwrap_or_default(), links.stop()))),
        ("List-Unsubscribe-Post", web.map(|_| "List-Unsubscribe=One-Click".into())),
        ("X-Turnpost-Event", Some(notice.event().name().into())),
        ("X-Turnpost-Player", notice.handle.clone()),
        ("X-Turnpost-Tournament", notice.tournament().map(String::from)),
        ("X-Turnpost-Board", board.map(|view| format!("{} {}", view.game, view.number))),
        ("X-Turnpost-Plies", board.map(|view| view.plies.to_string())),
        ("X-Turnpost-Last-Move", board.and_then(|view| view.last_move.clone())),
        ("X-Turnpost-To-Move", board.and_then(|view| view.to_move.clone())),
        ("X-Turnpost-Play", board.and_then(|view| letter.play_url(view))),
        ("X-Turnpost-Result", board.and_then(|view| view.result.clone())),
    ];
    let message = Message::builder()
        .from(mailbox(Some(&config.name), &config.address)?)
        .to(mailbox(notice.name.as_ref(), to)?)
        .reply_to(mailbox(Some(&config.name), &links.reply_to)?)
        .subject(subject)
        .date(date.utc().into())
        .message_id(Some(format!("<{key}@{domain}>")))
        .references(references.join(" "));
    let present = others
        .into_iter()
        .filter_map(|(name, value)| Some(HeaderValue::new(HeaderName::new_from_ascii_str(name), value?)));
    Ok(present.fold(message, MessageBuilder::raw_header))
}

/// Whether this is the header of a letter that a server at `own` wrote. A person's mail from that address can hold our
/// keys and our subject, but has no event, and its `References` do not end with our mark.
pub fn is_own_letter(header: &[u8], own: &Address) -> bool {
    let Some(mail) = MessageParser::new().parse_headers(header) else { return false };
    let from = mail.from().and_then(|from| from.first()?.address()?.parse::<Address>().ok());
    let last_reference = mail.references().as_text_list().and_then(<[_]>::last);
    let key = last_reference.and_then(|id| Key::parse(id.strip_suffix(&format!(".key@{}", own.domain()))?));
    from.as_ref() == Some(own) && key.is_some() && mail.header("X-Turnpost-Event").is_some()
}
