//! Walks the parts of a mail and decodes its text.
//!
//! mail-parser decodes, but the walk is ours: its own has no limit on depth, opens attached mails, and has turned
//! the bytes into text before a missing charset can be guessed.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use mail_parser::{ContentType, decoders::charsets::map::charset_decoder, parsers::MessageStream};

use super::{
    headers::Headers,
    limits::{self, Unreadable},
    smime::signed_content,
};
use crate::record::import;

const RECORD_TYPES: [&str; 4] = ["x-chess-pgn", "vnd.chess-pgn", "x-go-sgf", "sgf"];

#[derive(Default)]
pub struct Content {
    /// The parts that a mail client shows as the body, in order.
    pub texts: Vec<Text>,
    /// The fields of a delivery status report (RFC 3464).
    pub delivery_status: String,
    /// Attached mails, unopened.
    pub enclosed: String,
    /// Attached records of games, each with its text unless it is too large.
    pub records: Vec<Option<String>>,
    pub is_reaction: bool,
    pub has_winmail: bool,
    pub fault: Option<Unreadable>,
    parts: usize,
    header_bytes: usize,
}

pub struct Text {
    /// Lines end in `\n`.
    pub text: String,
    pub format: TextFormat,
    /// It stands under `multipart/alternative`, so another part may say the same.
    pub is_alternative: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextFormat {
    Plain,
    /// RFC 3676.
    Flowed {
        delete_space: bool,
    },
    Html,
}

#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    in_alternative: bool,
}

impl Text {
    pub fn is_html(&self) -> bool {
        self.format == TextFormat::Html
    }
}

impl Content {
    pub fn refused(why: Unreadable) -> Self {
        Self { fault: Some(why), ..Self::default() }
    }

    pub fn of(headers: &Headers, body: &[u8]) -> Self {
        let mut content = Self::default();
        content.fault = content.add(headers, body, Nesting::default()).err();
        content
    }

    fn add_entity(&mut self, raw: &[u8], outer: Nesting) -> Result<(), Unreadable> {
        let (headers, body) = Headers::split(raw, limits::HEADER_BYTES.saturating_sub(self.header_bytes));
        self.add(&headers, body, Nesting { depth: outer.depth + 1, ..outer })
    }

    fn add(&mut self, headers: &Headers, body: &[u8], nesting: Nesting) -> Result<(), Unreadable> {
        self.count(headers, nesting)?;
        let kind = headers.typed("Content-Type");
        let parameter = |name| kind.as_ref().and_then(|kind| kind.attribute(name));
        let says = |name, value| parameter(name).is_some_and(|given| given.eq_ignore_ascii_case(value));
        let (main, sub) =
            kind.as_ref().map_or(("text", "plain"), |kind| (kind.ctype(), kind.subtype().unwrap_or("plain")));
        let disposition = headers.typed("Content-Disposition");
        // RFC 9078, and Gmail's own kind.
        self.is_reaction |= disposition.as_ref().is_some_and(|each| each.ctype() == "reaction")
            || sub == "vnd.google.email-reaction+json";
        let bytes = || transfer_decoded(headers, body);
        let name = disposition.as_ref().and_then(|each| each.attribute("filename")).or(parameter("name"));
        let extension = name.and_then(|name| name.rsplit_once('.')).map(|(_, end)| end.to_ascii_lowercase());
        let is_record = RECORD_TYPES.contains(&sub) || matches!(extension.as_deref(), Some("pgn" | "sgf"));
        match (main, sub) {
            ("multipart", "encrypted") => return Err(Unreadable::Encrypted),
            ("multipart", _) => {
                let parts = parameter("boundary").map(|boundary| split_parts(body, boundary)).unwrap_or_default();
                if parts.is_empty() {
                    self.add_text(body, None, TextFormat::Plain, nesting);
                }
                let nesting = Nesting { in_alternative: nesting.in_alternative || sub == "alternative", ..nesting };
                parts.into_iter().try_for_each(|part| self.add_entity(part, nesting))?;
            }
            ("application", "pkcs7-mime" | "x-pkcs7-mime") => {
                self.add_entity(&signed_content(&bytes()).ok_or(Unreadable::Encrypted)?, nesting)?;
            }
            ("application", "ms-tnef" | "vnd.ms-tnef") => self.has_winmail = true,
            ("message", "delivery-status" | "global-delivery-status") => {
                self.delivery_status += &decode_unlabelled(&bytes());
            }
            ("message", _) | ("text", "rfc822-headers") => self.enclosed += &String::from_utf8_lossy(&bytes()),
            _ if is_record => self.add_record(&bytes(), true),
            ("text", "plain" | "html") if self.is_file(kind.as_ref(), disposition.as_ref(), nesting) => {
                self.add_record(&bytes(), false);
            }
            ("text", "html") => self.add_text(&bytes(), parameter("charset"), TextFormat::Html, nesting),
            ("text", "plain") => {
                let flowed = TextFormat::Flowed { delete_space: says("delsp", "yes") };
                let format = if says("format", "flowed") { flowed } else { TextFormat::Plain };
                self.add_text(&bytes(), parameter("charset"), format, nesting);
            }
            _ => self.has_winmail |= says("name", "winmail.dat"),
        }
        Ok(())
    }

    fn count(&mut self, headers: &Headers, nesting: Nesting) -> Result<(), Unreadable> {
        self.parts += 1;
        self.header_bytes += headers.bytes;
        let faults = [
            (headers.too_long, Unreadable::HeaderTooLong),
            (nesting.depth > limits::MIME_DEPTH, Unreadable::TooDeep),
            (self.parts > limits::MIME_PARTS, Unreadable::TooManyParts),
        ];
        faults.into_iter().find(|&(is_past, _)| is_past).map_or(Ok(()), |(_, why)| Err(why))
    }

    /// Apple Mail attaches files `inline`, so a name counts too. Picture-message gateways name even the body.
    fn is_file(&self, kind: Option<&ContentType>, disposition: Option<&ContentType>, nesting: Nesting) -> bool {
        let named = kind.is_some_and(|each| each.has_attribute("name"))
            || disposition.is_some_and(|each| each.has_attribute("filename"));
        nesting.depth > 0 && (disposition.is_some_and(ContentType::is_attachment) || named && !self.texts.is_empty())
    }

    /// A file that is not labelled as a record is one if it begins like one. Two are enough to refuse the mail.
    fn add_record(&mut self, bytes: &[u8], is_labelled: bool) {
        let opening = String::from_utf8_lossy(bytes.get(..limits::RECORD_OPENING_BYTES).unwrap_or(bytes));
        if self.records.len() < 2 && (is_labelled || import::opens(opening.trim_start_matches('\u{feff}'))) {
            self.records.push((bytes.len() <= limits::RECORD_BYTES).then(|| decode_unlabelled(bytes)));
        }
    }

    fn add_text(&mut self, bytes: &[u8], charset: Option<&str>, format: TextFormat, nesting: Nesting) {
        let text = decode_charset(bytes, charset).replace("\r\n", "\n");
        let text = text.replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
        self.texts.push(Text { text, format, is_alternative: nesting.in_alternative });
    }
}

/// The parts between the boundary lines (RFC 2046 §5.1.1), stopping once there are too many. The last may be open.
fn split_parts<'a>(body: &'a [u8], boundary: &str) -> Vec<&'a [u8]> {
    let (mut parts, mut start, mut at) = (Vec::new(), None, 0);
    for line in body.split_inclusive(|&byte| byte == b'\n') {
        let after = line.strip_prefix(b"--").and_then(|rest| rest.strip_prefix(boundary.as_bytes()));
        if let Some(end @ (b"" | b"--")) = after.map(<[u8]>::trim_ascii) {
            parts.extend(start.map(|start| &body[start..at]));
            if end == b"--" || parts.len() > limits::MIME_PARTS {
                return parts;
            }
            start = Some(at + line.len());
        }
        at += line.len();
    }
    parts.extend(start.map(|start| &body[start..]));
    parts
}

/// A body that does not decode is taken as it stands.
fn transfer_decoded<'a>(headers: &Headers, body: &'a [u8]) -> Cow<'a, [u8]> {
    let (end, bytes) = match headers.keyword("Content-Transfer-Encoding").as_deref() {
        Some("base64") => MessageStream::new(body).decode_base64_mime(b""),
        Some("quoted-printable") => MessageStream::new(body).decode_quoted_printable_mime(b""),
        _ => return body.into(),
    };
    if end == usize::MAX { body.into() } else { bytes }
}

/// Clients write `us-ascii` by default, whatever the text is, so that counts as no label.
fn decode_charset(bytes: &[u8], label: Option<&str>) -> String {
    match label.filter(|label| !label.to_ascii_lowercase().contains("ascii")) {
        Some(label) => charset_decoder(label.as_bytes())
            .map_or_else(|| String::from_utf8_lossy(bytes).into(), |decode| decode(bytes)),
        None => decode_unlabelled(bytes),
    }
}

fn decode_unlabelled(bytes: &[u8]) -> String {
    let sample = bytes.get(..limits::CHARSET_SAMPLE_BYTES).unwrap_or(bytes);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into()
}
