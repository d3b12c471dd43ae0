//! Whether the time to read a mail grows in step with its size, up to the limits.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use anyhow::{Context as _, Result, bail, ensure};

use crate::{
    games,
    mail::{
        command::{Context, Occasion, Request, mail_may_hold_password},
        inbound::{Reader, Reading},
    },
    text::Language,
};

const RUNS: usize = 11;
const SMALLER_BY: usize = 8;
const SENT: &str = "bob played f6. It is your move.\n\n  7 | x . . . . . o | 7\n\nReply with a move, such as b6.\n";

/// A name, a subtype of text, a piece to repeat, and about as many of it as the limits let through.
const SHAPES: &[(&str, &str, &str, usize)] = &[
    ("talk", "plain", "what a fine day for b6 it is\n", 8_000),
    ("one line", "plain", "a7 to c5 ", 28_000),
    ("accents", "plain", "e\u{301}\u{323}ﬃ ", 24_000),
    ("quotes", "plain", "> > so I said\nb6\n", 4_800),
    ("our own letter", "plain", SENT, 1_920),
    ("attributions", "plain", "On 4 May 2026, <a@b.c> wrote:\n", 8_000),
    ("headings", "plain", "From: a@b.c\nSent: 4 May 2026\n", 4_800),
    ("signatures", "plain", "-- \nSent from my iPhone\n", 4_800),
    ("links", "plain", "a@b.c <mailto:a@b.c> ", 12_000),
    ("keys", "plain", "Reply key: tpabcdefghijklmnopqrstuvwx\n", 6_400),
    ("logins", "plain", "ataxx mvoe 101 al plum b6\n", 9_600),
    ("paragraphs", "html", "<p style='margin:0'>what a fine day for b6 it is</p>", 4_800),
    ("inline tags", "html", "<b>a</b><i>b</i>&amp;<wbr>", 32_000),
    ("blockquotes", "html", "<blockquote><div>so I said</div></blockquote>b6", 2_400),
    ("tables", "html", "<table><tr><td>a<td>b</table>", 3_200),
];

pub fn run() -> Result<()> {
    println!("{:<16} {:>9} {:>10} {:>10} {:>9}", "shape", "bytes", "an eighth", "whole", "per byte");
    for &(name, subtype, piece, count) in SHAPES {
        let mail = |count| format!("From: al@example.org\nContent-Type: text/{subtype}\n\n{}", piece.repeat(count));
        let time = |count| time_to_read(&mail(count)).context(name);
        let (small, large) = (time(count / SMALLER_BY)?, time(count)?);
        let growth = large.div_duration_f64(small) / SMALLER_BY as f64;
        println!("{name:<16} {:>9} {small:>10.2?} {large:>10.2?} {growth:>8.2}×", mail(count).len());
    }
    Ok(())
}

/// From the bytes to the commands. The quickest run is the one least disturbed.
fn time_to_read(raw: &str) -> Result<Duration> {
    let reader =
        Reader { own_address: &"games@example.org".parse()?, trusted_authserv_id: None, message_bytes: usize::MAX };
    let context = Context {
        game: games::find("ataxx").and_then(games::sample),
        handles: &HashSet::new(),
        among_banter: true,
        language: Language::english(),
    };
    let mut quickest = Duration::MAX;
    for _ in 0..RUNS {
        let began = Instant::now();
        let Reading::Person(mail) = reader.read(raw.as_bytes(), raw.len()) else { bail!("it reads as a machine's") };
        ensure!(mail.unreadable.is_none(), "it is past a limit");
        let request = Request::read(&mail.subject, &mail.fresh_text(Some(SENT)), context, Occasion::default());
        std::hint::black_box((request, mail_may_hold_password(&mail.subject, &mail.whole_text())));
        quickest = quickest.min(began.elapsed());
    }
    Ok(quickest)
}
