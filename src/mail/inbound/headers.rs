//! The headers of a mail or part, in order. A value is parsed only when asked for, and only if within the limits.

use mail_parser::{ContentType, parsers::MessageStream};

use super::limits;

#[derive(Default)]
pub struct Headers<'a> {
    /// Names and raw values.
    fields: Vec<(&'a [u8], &'a [u8])>,
    /// Who sent it, by the `From ` line that a mail server's pipe may put first.
    pub envelope_sender: Option<&'a [u8]>,
    /// Some header was left out.
    pub too_long: bool,
    pub bytes: usize,
}

impl<'a> Headers<'a> {
    /// The headers and the body. Headers past the first `budget` bytes are left out.
    pub fn split(raw: &'a [u8], budget: usize) -> (Self, &'a [u8]) {
        let mut headers = Self::default();
        let mut rest = raw.strip_prefix(b"\xef\xbb\xbf").unwrap_or(raw);
        while !rest.is_empty() {
            if let Some(body) = rest.strip_prefix(b"\r\n").or_else(|| rest.strip_prefix(b"\n")) {
                return (headers, body);
            }
            let end = rest.windows(2).position(|pair| pair[0] == b'\n' && !b" \t".contains(&pair[1]));
            let field;
            (field, rest) = rest.split_at(end.map_or(rest.len(), |at| at + 1));
            let is_first = headers.bytes == 0;
            headers.bytes += field.len();
            if field.len() > limits::FIELD_BYTES || headers.bytes > budget {
                headers.too_long = true;
            } else if let Some(named) = name_and_value(field) {
                headers.fields.push(named);
            } else if is_first && let Some(line) = field.strip_prefix(b"From ") {
                headers.envelope_sender = line.split(u8::is_ascii_whitespace).next();
            }
        }
        (headers, rest)
    }

    fn raw(&self, name: &str) -> impl Iterator<Item = &'a [u8]> {
        self.fields.iter().filter(move |(each, _)| each.eq_ignore_ascii_case(name.as_bytes())).map(|(_, value)| *value)
    }

    /// Every header of that name from the top, unfolded but not decoded.
    pub fn all(&self, name: &str) -> impl Iterator<Item = String> {
        self.raw(name).map(|value| String::from_utf8_lossy(value.trim_ascii()).replace(['\r', '\n'], ""))
    }

    pub fn first(&self, name: &str) -> Option<String> {
        self.all(name).next()
    }

    pub fn is_filled(&self, name: &str) -> bool {
        self.all(name).any(|value| !value.is_empty())
    }

    /// The first word of a header in lower case, less its parameters and comments.
    pub fn keyword(&self, name: &str) -> Option<String> {
        Some(self.first(name)?.split([';', '(', ' ', '\t']).next()?.to_ascii_lowercase())
    }

    /// With encoded words decoded.
    pub fn text(&self, name: &str) -> String {
        let line = self.raw(name).next().map(terminated).unwrap_or_default();
        MessageStream::new(&line).parse_unstructured().into_text().unwrap_or_default().into_owned()
    }

    /// The addresses in every header of that name, as written.
    pub fn addresses(&self, name: &str) -> Vec<String> {
        let in_line = |line: Vec<u8>| {
            let list = MessageStream::new(&line).parse_address().into_address().map(|found| found.into_list());
            list.into_iter().flatten().filter_map(|each| each.address.map(String::from)).collect::<Vec<_>>()
        };
        self.raw(name).map(terminated).flat_map(in_line).collect()
    }

    /// A header with parameters, such as `Content-Type`.
    pub fn typed(&self, name: &str) -> Option<ContentType<'static>> {
        let line = terminated(self.raw(name).next()?);
        MessageStream::new(&line).parse_content_type().into_owned().into_content_type()
    }
}

fn name_and_value(field: &[u8]) -> Option<(&[u8], &[u8])> {
    let colon = field.iter().position(|&byte| byte == b':')?;
    let name = field[..colon].trim_ascii_end();
    name.iter().all(u8::is_ascii_graphic).then_some((name, &field[colon + 1..]))
}

/// mail-parser takes a value only up to a line end.
fn terminated(value: &[u8]) -> Vec<u8> {
    [value.trim_ascii(), b"\n"].concat()
}
