//! How much the reader takes on, and what it says past that. `docs/mail-clients.md` lists the figures.

use serde::{Deserialize, Serialize};

/// One header, with its folded lines.
pub const FIELD_BYTES: usize = 32 << 10;
/// All headers of a mail and its parts together.
pub const HEADER_BYTES: usize = 256 << 10;
pub const MESSAGE_ID_BYTES: usize = 250;
pub const MIME_DEPTH: usize = 16;
pub const MIME_PARTS: usize = 200;
/// How much of a part with no charset label is used to guess one. Guessing is much slower than decoding.
pub const CHARSET_SAMPLE_BYTES: usize = 16 << 10;
pub const PLAIN_BYTES: usize = 256 << 10;
/// An attached PGN or SGF, and how much of any other text file is looked at to see whether it is one.
pub const RECORD_BYTES: usize = 256 << 10;
pub const RECORD_OPENING_BYTES: usize = 200;
pub const HTML_BYTES: usize = 1 << 20;
pub const TEXT_LINES: usize = 10_000;
pub const HTML_DEPTH: usize = 200;
/// Elements, attributes and runs of text together.
pub const HTML_ITEMS: usize = 200_000;
pub const HTML_ATTRIBUTES: usize = 64;
/// In one tag, comment or run of text.
pub const HTML_WORDS: usize = 10_000;
pub const FRESH_LINES: usize = 200;
/// One more than a comment may have, so that a line which is cut here is refused as too long.
pub const FRESH_LINE_CHARS: usize = crate::domain::limits::COMMENT_CHARACTERS + 1;
/// A stray line that is longer is no move.
pub const STRAY_CHARS: usize = 40;
/// How much of a part is searched for keys, or for the verdict of a report.
pub const SEARCHED_BYTES: usize = 1 << 20;
/// Candidates from one place in a mail.
pub const KEYS_PER_PLACE: usize = 3;

/// Why a person's mail cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", tag = "why")]
pub enum Unreadable {
    /// `limit` is in bytes.
    TooLarge {
        limit: usize,
    },
    /// MIME parts or HTML elements are nested too deeply.
    TooDeep,
    TooManyParts,
    /// More text or markup than any reply needs.
    TooMuchText,
    HeaderTooLong,
    Encrypted,
    /// Outlook's own format, with no text beside it.
    Winmail,
}
