//! When someone's mail makes us fail.

use anyhow::Result;

use super::{
    passwords::{Hashes, is_damaged},
    sender::identify,
};
use crate::{
    club::{Club, Draft, Envelope, Purpose},
    domain::{
        limits,
        notice::{NoticeKind, Section},
        player::Player,
    },
    mail::{
        command::{Password, board_in_subject},
        inbound::Mail,
    },
    store::{MailId, Tally},
    text::phrase::say,
};

/// Tells the sender of a mail that we failed on, and stops a clock that may be waiting for it.
pub async fn quarantined(club: &mut Club<'_>, id: MailId, mail: &Mail, hashes: &Hashes) -> Result<()> {
    let sender = identify(club, mail).await?;
    let is_theirs = match &sender.player {
        Some(player) => sender.is_proved() || subject_has_password(club, mail, player, hashes).await?,
        None => false,
    };
    club.db.hold_flag_for_mail(id, sender.player.as_ref().filter(|_| is_theirs).map(|player| player.id)).await?;
    let keyed = sender.keyed().and_then(|letter| letter.board_id);
    let named = match board_in_subject(&mail.subject).filter(|_| sender.authenticated) {
        Some(name) => club.db.board_meant(name).await?,
        None => None,
    };
    let clock_stopped = match keyed.or(named).zip(sender.player.as_ref()) {
        Some((board, player)) => club.hold_clock(board, player.id).await?,
        None => false,
    };
    let (limits, proved) = (&club.config.limits, sender.is_proved());
    let hourly = if proved { Tally::IdleProved } else { Tally::IdleUnproved };
    let mut within_limits = club.db.count(hourly, sender.address.untagged().as_str(), club.now).await?
        <= limits.refusals_per_sender_per_hour;
    if within_limits && !proved {
        within_limits = club.db.count(Tally::Strangers, "", club.now).await? <= limits.unproven_per_day;
    }
    if !within_limits {
        return Ok(());
    }
    let purpose = if proved { Purpose::Answer } else { Purpose::AnswerToUnproved };
    let envelope =
        Envelope { address: sender.address, player: sender.player, purpose, in_reply_to: mail.message_id.clone() };
    club.queue(
        envelope,
        Draft {
            sections: vec![Section::new(NoticeKind::Refusal, say!(quarantined, clock_stopped))],
            ..Draft::default()
        },
    )
    .await
}

/// Whether the word after the player's handle is their password. The parser is not asked, as it may be what fails.
async fn subject_has_password(club: &mut Club<'_>, mail: &Mail, player: &Player, hashes: &Hashes) -> Result<bool> {
    let mut words = mail.subject.split_whitespace().skip_while(|word| !word.eq_ignore_ascii_case(&player.handle));
    let (Some(typed), Some(hash), subject) = (words.nth(1), &player.password, player.id.to_string()) else {
        return Ok(false);
    };
    if is_damaged(hash) {
        // That is our fault, and the player gets the benefit of the doubt.
        return Ok(true);
    }
    if club.db.counted(Tally::WrongPasswords, &subject, club.now).await? >= limits::WRONG_PASSWORDS_PER_HOUR {
        return Ok(false);
    }
    let is_right = hashes.matches(&Password(typed.into()), hash)?;
    if !is_right {
        club.db.count(Tally::WrongPasswords, &subject, club.now).await?;
    }
    Ok(is_right)
}
