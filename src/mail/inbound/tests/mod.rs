//! Mails written for these tests. Most answer [`SENT`] and mean `f6`; a `g6` shows what was wrongly taken as typed.

mod html;
mod limits;
mod machines;
mod mime;
mod plain;
mod proof;
mod properties;
mod sisimai;

use super::*;

const KEY: &str = "tpabcdefghijklmnopqrstuvwx";
const SENT: &str = "\
alice played b6, and now it is your move in this game of Ataxx.

  alice: good luck
  alice: g6

    a b c d e f g
  7 x . . . . . o 7
  6 .[x]. . . . . 6
  5 . . . . . . . 5
  1 o . . . . . x 1
    a b c d e f g

Reply with your move on a line of its own. It could for instance be f6
or g7e5. To end the game, send resign.

-- 
You can also send: draw, undo, moves, help
Reply key: tpabcdefghijklmnopqrstuvwx
";
const ATTRIBUTION: &str = "On Fri, 25 Dec 2026 at 09:15, Turnpost <games@example.org> wrote:";
const HEADER_BLOCK: &str = "From: Turnpost <games@example.org>\nSent: Friday, December 25, 2026 9:15 AM\n\
    To: Bob <bob@example.net>\nSubject: Ataxx Board 101: alice vs bob\n";
const FROM: &str = "From: Bob <bob@example.net>\n";

fn read(raw: impl AsRef<[u8]>) -> Reading {
    let own_address = &"games@example.org".parse().unwrap();
    let reader = Reader { own_address, trusted_authserv_id: Some("mx.example.org"), message_bytes: 10 << 20 };
    reader.read(raw.as_ref(), raw.as_ref().len())
}

#[track_caller]
fn person(raw: impl AsRef<[u8]>) -> Mail {
    match read(raw) {
        Reading::Person(mail) => mail,
        Reading::Machine { reason, .. } => panic!("taken for a machine: {reason}"),
    }
}

/// The fresh text, with `?` before each line that is not sure.
fn shown(mail: &Mail, sent: Option<&str>) -> String {
    let lines = mail.fresh_text(sent).lines.into_iter();
    lines.map(|line| if line.sure { line.text } else { format!("?{}", line.text) }).collect::<Vec<_>>().join("\n")
}

fn part(kind: &str, body: &str) -> String {
    format!("Content-Type: {kind}\n\n{body}")
}

fn multipart(kind: &str, parts: &[String]) -> String {
    let boundary = format!("b{}", parts.concat().len());
    let body: String = parts.iter().map(|part| format!("--{boundary}\n{part}\n")).collect();
    part(&format!("multipart/{kind}; boundary={boundary}"), &format!("{body}--{boundary}--\n"))
}

fn from_bob(entity: &str) -> Mail {
    person(format!("{FROM}{entity}").replace('\n', "\r\n"))
}

fn fresh(entity: &str) -> String {
    shown(&from_bob(entity), Some(SENT))
}

fn fresh_plain(body: &str) -> String {
    fresh(&part("text/plain; charset=utf-8", body))
}

fn fresh_html(body: &str) -> String {
    fresh(&part("text/html; charset=utf-8", body))
}

fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("> {line}\n")).collect()
}

/// Reports every case that is read otherwise, not only the first.
#[track_caller]
fn check<T: AsRef<str>>(read: impl Fn(&str) -> String, cases: impl IntoIterator<Item = (T, &'static str)>) {
    let results = cases.into_iter().map(|(body, expected)| (read(body.as_ref()), expected, body));
    let wrong: Vec<_> = results
        .filter(|(got, expected, _)| got != expected)
        .map(|(got, expected, body)| format!("{got:?}, not {expected:?}, from {:.260?}", body.as_ref()))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
