//! The record of a game, pasted into a mail or attached to it.

use super::{
    body::BodyRows,
    fresh::{self, Fresh},
    limits,
    mime::Content,
    row::Row,
};
use crate::{
    domain::address::Address,
    record::import::{self, Recorded},
    text::phrase::{Phrase, say},
};

/// No record takes more rows to show that it is one.
const OPENING_ROWS: usize = 4;
/// Each costs a look at the rows below it.
const CANDIDATES: usize = 50;

pub struct Enclosure {
    pub record: Result<Recorded, Phrase>,
    /// What else the sender typed. A record that cannot be read has no known end, and stays in it.
    pub rest: Fresh,
}

/// What a mail's attached records come to, if it has any.
pub fn attached(content: &Content) -> Option<Result<Recorded, Phrase>> {
    Some(match &content.records[..] {
        [] => return None,
        [Some(text)] => import::read_file(text),
        [None] => Err(say!(import_file_too_large, kibibytes = limits::RECORD_BYTES >> 10)),
        _ => Err(say!(import_several_games)),
    })
}

impl Enclosure {
    /// An attached record wins over a pasted one, which must still be read to be taken out of the text.
    pub(super) fn find(
        attached: Option<Result<Recorded, Phrase>>,
        body: &BodyRows,
        sent: Option<&str>,
        own: &Address,
    ) -> Option<Self> {
        let [html, plain] = [&body.html, &body.plain].map(|rows| cut(rows, sent, own));
        let pasted = html.as_ref().or(plain.as_ref()).map(|(record, _)| record.clone());
        let record = if matches!(pasted, Some(Err(_))) { pasted } else { attached.or(pasted) }?;
        let rest = |found: Option<(_, Vec<Row>)>, all: &[Row]| found.map_or_else(|| all.to_vec(), |(_, rest)| rest);
        let body = BodyRows { html: rest(html, &body.html), plain: rest(plain, &body.plain), text: String::new() };
        Some(Self { record, rest: Fresh::of(&body, sent, own) })
    }
}

/// The record that was pasted outside any quote, and the other rows.
fn cut(rows: &[Row], sent: Option<&str>, own: &Address) -> Option<(Result<Recorded, Phrase>, Vec<Row>)> {
    // Few mails have one, and grading the rows is the dear part.
    starts(rows).next()?;
    let (mut rows, is_own) = fresh::outside_quotes(rows, sent, own);
    let (at, lead) = starts(&rows).find(|&(at, _)| is_own[at])?;
    let text = text_of(&rows[at..]);
    let (lead, text) = text.split_at(lead);
    let read = import::read_pasted(text);
    if let Ok((_, length)) = read {
        let (end, mark) = (rows.len().min(at + length), rows[at].mark);
        rows.splice(at..end, [Row::new(lead.trim_end_matches([':', ' ']), mark)]);
    }
    Some((read.map(|(recorded, _)| recorded), rows))
}

/// Each row in which a record begins, and the length of any words before it, as in `So far: 1. e4 e5`.
fn starts(rows: &[Row]) -> impl Iterator<Item = (usize, usize)> {
    let may_open = |text: &str| text.starts_with(['[', '(']) || text.starts_with("1.") || text.matches('/').count() > 5;
    let candidates = rows.iter().enumerate().filter(|(_, row)| !row.is_quoted()).flat_map(move |(at, row)| {
        let leads = [0].into_iter().chain(row.text.find(": ").map(|colon| colon + 2));
        leads.filter(move |&lead| may_open(row.text.split_at(lead).1)).map(move |lead| (at, lead))
    });
    let opens = |&(at, lead): &(usize, usize)| {
        import::opens(text_of(&rows[at..rows.len().min(at + OPENING_ROWS)]).split_at(lead).1)
    };
    candidates.take(CANDIDATES).filter(opens)
}

fn text_of(rows: &[Row]) -> String {
    rows.iter().map(|row| row.text.as_str()).collect::<Vec<_>>().join("\n")
}
