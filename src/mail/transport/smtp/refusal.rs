//! Whom an SMTP refusal is about: us, or this one mail.
//!
//! Blaming us stops all mail, so that takes a clear sign. Anything that one recipient could bring about is theirs.

use crate::{
    domain::delivery::{Failure, Fate, says_no_such_address, tidy},
    mail::transport::{SendError, fault::FaultKind, peer::Peer},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SmtpStep {
    Sender,
    Recipient,
    Message,
}

const QUOTA_WORDS: &[&str] = &[
    "sending limit",
    "sending quota",
    "submissionquota",
    "refusequota",
    "submission rate",
    "relay limit",
    "concurrent connections",
];
/// Once a recipient is named, these may as well be about them.
const RATE_WORDS: &[&str] = &["message quota", "too many messages"];
/// Postfix holds these back until the recipient is named.
const SENDER_WORDS: &[&str] = &[
    "sender address rejected",
    "client host rejected",
    "helo command rejected",
    "sendasdenied",
    "storedrv.submission",
];

/// `code_for_us` is what the server then answered with our own address as the recipient, if it could be asked.
pub fn judge(peer: &Peer, stage: SmtpStep, code: u16, text: &str, code_for_us: Option<u16>) -> SendError {
    let said = tidy(text);
    // An echoed address is a stranger's text, and must not decide anything.
    let words = text.split_whitespace().filter(|word| !word.contains('@')).collect::<Vec<_>>().join(" ").to_lowercase();
    let mentions = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    // RFC 3463, less the class: `1.1` of `5.1.1`.
    let status = words.split(' ').next().and_then(|first| first.strip_prefix(['4', '5'])?.strip_prefix('.'));
    let may_be_ours = !mentions(&["recipient address rejected", "invalidrecipients"]);

    let is_quota = mentions(QUOTA_WORDS)
        || stage == SmtpStep::Sender && mentions(RATE_WORDS)
        || matches!((code, status), (550, Some("4.5")));
    let blames_sender = mentions(SENDER_WORDS) || matches!(status, Some("1.7" | "1.8"));
    let is_sender = blames_sender && code != 421 && code_for_us.is_none_or(|code| code >= 400);
    if status == Some("2.2") && mentions(&["storedrv.submission"]) {
        peer.fault(FaultKind::Quota, format!("says that our mailbox is full ({code} {said}); empty its Sent Items"))
            .into()
    } else if may_be_ours && is_quota {
        let cure = "mail waits until it lifts; lower `per_minute` or `per_day` under [outbound]";
        peer.fault(FaultKind::Quota, format!("says that we are over a sending limit ({code} {said}); {cure}")).into()
    } else if matches!(code, 530 | 534 | 535 | 538) {
        peer.login_refused(text).into()
    } else if code < 500 && (stage == SmtpStep::Sender || code_for_us == Some(code)) {
        peer.busy(text).into()
    } else if stage == SmtpStep::Sender || may_be_ours && is_sender {
        let cure = "check that the login under [outbound] may send as `address`";
        peer.fault(FaultKind::Login, format!("will not take mail from us ({code} {said}); {cure}")).into()
    } else {
        let fate = match code {
            ..500 => Fate::Deferred,
            _ if says_no_such_address(text) == Some(true) => Fate::NoMailbox,
            _ => Fate::Refused,
        };
        SendError::Failed(Failure { fate, smtp_code: Some(code), words: format!("{code} {said}") })
    }
}
