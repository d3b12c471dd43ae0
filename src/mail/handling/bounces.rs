//! Reads a delivery report as news of one of our letters.

use anyhow::Result;

use crate::{
    club::Club,
    domain::{
        address::Address,
        delivery::{Failure, Fate},
    },
    mail::inbound::{Report, ReportedStatus},
};

/// Acts on a delivery report, and says what it was about and whose address. One that names no letter of ours could be
/// anyone's.
pub async fn bounced(club: &mut Club<'_>, report: &Report) -> Result<Option<(String, Address)>> {
    let Some(letter) = club.db.letter_keyed(&report.keys).await? else { return Ok(None) };
    // A mailbox that is read again brings back old reports, about people who may since have written.
    let (fate, is_new, verdict) = match report.verdict {
        ReportedStatus::NotAFailure => {
            return Ok(Some((format!("about letter {}: no failure", letter.id), letter.address)));
        }
        ReportedStatus::NoSuchMailbox => {
            let is_new = club.db.first_sight(format!("no mailbox for letter {}", letter.id).as_bytes()).await?;
            (Fate::NoMailbox, is_new, "the mailbox does not exist, so it is suspended")
        }
        ReportedStatus::Failed => (Fate::Bounced, club.db.first_sight(&report.identity).await?, "it was not delivered"),
    };
    if is_new && club.db.muted(&letter.address).await?.is_none() {
        let failure = Failure { fate, smtp_code: report.smtp_code, words: report.words.clone() };
        club.came_back(&letter, &failure).await?;
    }
    Ok(Some((format!("about letter {}: {verdict}", letter.id), letter.address)))
}
