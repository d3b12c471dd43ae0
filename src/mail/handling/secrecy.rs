//! Keeps a password that was typed in the wrong place from being relayed or kept.

use anyhow::Result;

use super::handler::Handler;
use crate::{
    mail::{
        command::{Order, Password, Request},
        inbound::normalise,
    },
    text::{
        nearest::nearest,
        phrase::{Phrase, say},
    },
};

/// Each word costs a hash or two.
const WORDS_CHECKED: usize = 4;

impl Handler<'_, '_> {
    /// Says whether the mail may hold a password. If its comment holds the sender's own, the mail is refused.
    pub fn guard_password(&self, request: &mut Request) -> Result<bool> {
        let account =
            self.state.sender.player.as_ref().and_then(|me| Some((me.handle.as_str(), me.password.as_deref()?)));
        if let Some((handle, hash)) = account {
            for word in likely_passwords(&request.talk().collect::<Vec<_>>().join("\n"), handle) {
                if self.hashes.matches(&Password(word), hash)? {
                    *request = Request::refusal(say!(password_in_comment));
                    return Ok(true);
                }
            }
        }
        // A letter that is nothing like a command, from someone with no password, is left in the mailbox.
        let is_suspect = |why: &Phrase| account.is_some() || *why != say!(not_understood);
        let has_unread_lines = account.is_some() && !request.remarks.is_empty();
        Ok(has_unread_lines
            || request.orders.iter().any(|order| order.as_ref().map_or_else(is_suspect, Order::holds_password)))
    }
}

/// Where a garbled long form would have it, the likeliest first: after the handle, after a slip for the handle, or on a
/// line of a word or two.
fn likely_passwords(comment: &str, handle: &str) -> Vec<String> {
    let lines: Vec<_> = comment.lines().map(normalise).collect();
    let lines: Vec<Vec<_>> = lines.iter().map(|line| line.split_whitespace().collect()).collect();
    let pairs = lines.iter().flat_map(|words| words.windows(2));
    let (after_handle, others): (Vec<_>, Vec<_>) = pairs.partition(|pair| pair[0].eq_ignore_ascii_case(handle));
    let after_slip = others.into_iter().filter(|pair| nearest(pair[0], [handle]).is_some());
    let after_name = after_handle.into_iter().chain(after_slip).map(|pair| pair[1]);
    let short = lines.iter().filter(|words| words.len() <= 2);
    let alone = [0, 1].into_iter().flat_map(|at| short.clone().filter_map(move |words| words.get(at).copied()));
    let with_and_without_a_stop = |word| [word, str::trim_end_matches(word, ['.', ','])].map(str::to_owned);
    let mut words: Vec<_> = after_name.chain(alone).take(WORDS_CHECKED).flat_map(with_and_without_a_stop).collect();
    words.dedup();
    words
}
