//! What a delivery report says: which mail of ours, and whether the mailbox exists.

use sha2::{Digest, Sha256};

use super::{
    headers::Headers,
    keys,
    machine::{self, Machine},
    mime::Content,
    text::searched,
};
use crate::{
    domain::delivery::tidy,
    domain::{
        delivery::{says_no_such_address, status_codes},
        key::Key,
    },
};

const PROGRESS_WORDS: &[&str] = &[
    "delayed",
    "warning only",
    "successfully delivered",
    "successfully relayed",
    "only a warning",
    "will be retried",
    "(delay)",
    "will keep trying",
    "not yet been delivered",
];

/// The returned mail starts at one of these. It can hold a player's comment, so its words must not count.
const RETURNED_HEADERS: &[&str] =
    &["received:", "return-path:", "message-id:", "x-turnpost-", "mime-version:", "reply-to:"];
const NOTICE_LINES: usize = 200;

#[derive(Debug)]
pub struct Report {
    /// Of the mail of ours that it returns, best first.
    pub keys: Vec<Key>,
    pub verdict: ReportedStatus,
    pub smtp_code: Option<u16>,
    /// The reason that it gives, fit to be shown to the operator.
    pub words: String,
    /// The same for every copy of this report, and different for the next one about the same letter.
    pub identity: [u8; 32],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportedStatus {
    NoSuchMailbox,
    Failed,
    /// Delayed, relayed or delivered.
    NotAFailure,
}

impl Report {
    /// Some bounces have only the marks of any automatic mail. Those count if they say that the mailbox is gone.
    pub(super) fn read(machine: &Machine, headers: &Headers, content: &Content) -> Option<Self> {
        let is_bounce = *machine == Machine::Bounce;
        let may_be = is_bounce || machine::has_null_return_path(headers);
        may_be
            .then(|| Self::of(headers, content))
            .filter(|report| is_bounce || report.verdict == ReportedStatus::NoSuchMailbox)
    }

    fn of(headers: &Headers, content: &Content) -> Self {
        let first_text = content.texts.first().map_or("", |part| &part.text);
        let notice = [&content.delivery_status, first_text, &headers.text("Subject")].map(notice).join("\n");
        let diagnostic = field(&notice, "diagnostic-code").map(|field| without_type(&field));
        let (status, names_a_failure) = (field(&notice, "status"), headers.first("X-Failed-Recipients").is_some());
        let verdict = if has_failed(&notice, names_a_failure) {
            // The prose around the fields is often a list of all possible causes, so it has the last say.
            let fields = [status.clone(), diagnostic.clone()].map(Option::unwrap_or_default).join(" ");
            match says_no_such_address(&fields).or_else(|| says_no_such_address(&notice)) {
                Some(true) => ReportedStatus::NoSuchMailbox,
                _ => ReportedStatus::Failed,
            }
        } else {
            ReportedStatus::NotAFailure
        };
        let has_code = |line: &&str| smtp_code(line).is_some() || status_codes(line).next().is_some();
        // Postfix leaves the status out of a diagnostic that it words itself.
        let diagnostic = diagnostic.map(|said| match &status {
            Some(status) if !has_code(&said.as_str()) => format!("{status} {said}"),
            _ => said,
        });
        let reason = diagnostic.or(status).or_else(|| notice.lines().find(has_code).map(str::to_owned));
        let smtp_code = reason.as_deref().and_then(smtp_code);
        let said = reason.as_deref().map_or("no reason that could be read".into(), tidy);
        let stamps = ["Message-ID", "Date"].map(|name| headers.first(name).unwrap_or_default());
        let keys = keys::of_report(headers, content);
        let named: String = keys.iter().map(Key::expose).collect();
        Self {
            verdict,
            smtp_code,
            words: smtp_code.map_or_else(|| said.clone(), |code| format!("{code} {said}")),
            identity: Sha256::digest(format!("report {named} {stamps:?} {notice}")).into(),
            keys,
        }
    }
}

/// The report's own words.
fn notice(text: &str) -> String {
    let is_returned = |line: &str| {
        let line = line.trim().to_lowercase();
        RETURNED_HEADERS.iter().any(|name| line.starts_with(name))
    };
    searched(text).lines().take(NOTICE_LINES).take_while(|line| !is_returned(line)).collect::<Vec<_>>().join("\n")
}

/// The first field of this name (RFC 3464 §2.1), unfolded.
fn field(notice: &str, name: &str) -> Option<String> {
    let mut lines = notice.lines();
    let first =
        lines.find_map(|line| line.split_once(':').filter(|(label, _)| label.trim().eq_ignore_ascii_case(name)))?;
    // Some servers continue a diagnostic without indenting it.
    let rest = lines.take_while(|line| line.starts_with([' ', '\t']) || smtp_code(line).is_some());
    Some([first.1].into_iter().chain(rest).map(str::trim).collect::<Vec<_>>().join(" "))
}

/// A diagnostic starts with its type, as in `smtp; 550 …`.
fn without_type(diagnostic: &str) -> String {
    diagnostic
        .split_once(';')
        .filter(|(kind, _)| !kind.contains(' '))
        .map_or(diagnostic, |(_, rest)| rest)
        .trim()
        .into()
}

/// The reply code that a line starts with.
fn smtp_code(line: &str) -> Option<u16> {
    line.trim_start().split([' ', '-']).next()?.parse().ok().filter(|code| (400..600).contains(code))
}

fn has_failed(notice: &str, names_a_failure: bool) -> bool {
    let prose = notice.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    match field(notice, "action").map(|action| action.to_lowercase()) {
        Some(action) => action.starts_with("fail") || action.starts_with("expired"),
        None => names_a_failure || !PROGRESS_WORDS.iter().any(|phrase| prose.contains(phrase)),
    }
}
