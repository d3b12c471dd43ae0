//! Whether a mail server's words mean "no such address".
//!
//! A wrong yes suspends a live player, while a wrong no only has a letter sent again. So any doubt is a no.

/// RFC 3463: no such mailbox, no such domain, bad address, moved away, no route. RFC 7505: a domain that takes no mail.
/// Microsoft 365: unknown to the remote server, and no such domain.
const NO_ADDRESS_CODES: &[&str] = &["5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.4.4", "5.1.10", "5.1.351", "5.4.310"];
/// A bad sender, or a full mailbox, whatever the words.
const OTHER_CAUSE_CODES: &[&str] = &["5.1.7", "5.1.8", "4.1.7", "4.1.8", "5.7.27", "5.2.2"];
/// Servers give these for many causes.
const VAGUE_CODES: &[&str] = &["4.0.0", "5.0.0", "5.1.0", "5.2.0", "5.2.1", "5.3.0", "5.5.0"];

/// These outweigh any code, since some servers answer 5.1.1 to a sender whom they dislike, or 5.4.4 on a fault of DNS.
const OTHER_CAUSE: &[&str] = &[
    "blacklist",
    "black list",
    "blocklist",
    "block list",
    "blocked",
    "banned",
    "dnsbl",
    "spam",
    "reputation",
    "unauthenticated",
    "recipient preferences",
    "sender address",
    "sender domain",
    "sender rejected",
    "sender verif",
    "domain of sender",
    "after mail from",
    "reply to mail from",
    "client host rejected",
    "helo command rejected",
    "reverse dns",
    "too many",
    "is disabled",
    "unexpected name server reply",
];
const NO_DOMAIN: &[&str] = &[
    "nxdomain",
    "domain not found",
    "domain name not found",
    "domain does not exist",
    "domain is not reachable",
    "host unknown",
    "unknown host",
    "find any host named",
    "no mx record",
    "null mx",
    "indicated no smtp service",
    "doesn't receive email",
    "unrouteable address",
];
/// A look-up that failed is not one that found nothing.
const DNS_TROUBLE: &[&str] = &["not found, try again", "servfail", "temporar", "timed out"];
const NO_MAILBOX: &[&str] = &[
    "user unknown",
    "unknown user",
    "no such user",
    "no such mailbox",
    "no such recipient",
    "no such address",
    "unknown recipient",
    "recipient unknown",
    "recipient not found",
    "user not found",
    "mailbox not found",
    "address not found",
    "invalid recipient",
    "invalid mailbox",
    "no mailbox here",
    "user not exist",
    "user does not exist",
    "mailbox does not exist",
    "address does not exist",
    "account does not exist",
    "recipient does not exist",
    "tried to reach does not exist",
    "recipient name is not recognized",
    "not listed in domino directory",
    "not listed in public name",
    // Yahoo and Outlook.com.
    "user doesn't have a",
    "action not taken: mailbox unavailable",
];
/// With 5.4.1, this is how Microsoft 365 turns away an address that is not in its directory.
const NOT_IN_DIRECTORY: &str = "recipient address rejected: access denied";

/// `None` if the text names no cause that is known here.
pub fn says_no_such_address(text: &str) -> Option<bool> {
    // An echoed address is a stranger's text, and must not decide anything. Nor must a link.
    let words = text.split_whitespace().filter(|word| !word.contains('@') && !word.contains("://"));
    let prose = words.collect::<Vec<_>>().join(" ").to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| prose.contains(phrase));
    let code = status_codes(&prose).find(|code| !VAGUE_CODES.contains(code));
    match code {
        _ if says(OTHER_CAUSE) => Some(false),
        Some(code) if OTHER_CAUSE_CODES.contains(&code) || code.starts_with('4') => Some(false),
        Some(code) if NO_ADDRESS_CODES.contains(&code) => Some(true),
        Some("5.4.1") => Some(prose.contains(NOT_IN_DIRECTORY)),
        _ if says(NO_MAILBOX) => Some(true),
        Some(_) => Some(false),
        None => says(NO_DOMAIN).then(|| !says(DNS_TROUBLE)),
    }
}

/// Such as `5.1.1` (RFC 3463 §2).
pub fn status_codes(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').map(|word| word.trim_end_matches('.')).filter(|word| {
        let mut numbers = word.split('.');
        let class_and_subject = (numbers.next(), numbers.next().map(str::len));
        matches!(class_and_subject, (Some("4" | "5"), Some(1)))
            && numbers.next().is_some_and(|detail| detail.parse::<u16>().is_ok())
            && numbers.next().is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_providers_ways_of_saying_it_are_known() {
        for words in [
            "550 5.1.1 Gibt es nicht",
            "4.0.0 DNS Error: DNS type 'mx' lookup of exmaple.org responded with code NXDOMAIN",
            "5.4.4 Host or domain name not found. Name service error for name=exmaple.org type=A",
            "550 5.1.351 Remote server returned unknown recipient or mailbox error",
            "550 5.4.1 Recipient address rejected: Access denied. AS(201806281)",
            "550 5.5.0 Requested action not taken: mailbox unavailable",
            "554 delivery error: dd This user doesn't have a yahoo.com account",
            "550 5.1.1 <spam.blocked@example.org>: User unknown",
        ] {
            assert_eq!(says_no_such_address(words), Some(true), "{words}");
        }
    }

    #[test]
    fn trouble_of_ours_or_of_the_moment_is_not_taken_for_it() {
        for words in [
            "5.1.1 550 5.7.1 IP address blacklisted",
            "550 5.7.26 This mail has been blocked because the sender is unauthenticated",
            "553 5.1.8 <games@example.org>: Domain not found",
            "550 5.1.1 This IP has sent to too many recipients this hour",
            "550 Sender verify failed: no such user",
            "4.4.3 Host or domain name not found. Name service error: Host not found, try again",
            "4.0.0 Domain name not found: the lookup responded with code SERVFAIL",
            "550 5.4.1 Relay access denied",
            "550 5.7.1 Recipient address rejected: Access denied",
            "552 5.2.2 Requested action not taken: mailbox unavailable",
            "550 <nxdomain@example.org> is over quota",
        ] {
            assert_ne!(says_no_such_address(words), Some(true), "{words}");
        }
    }
}
