//! Deletes chosen mails from the selected folder, and no others.

use async_imap::imap_proto::{NameAttribute, ResponseCode, rfc4315::UidSetMember};

use super::{
    UIDS_PER_COMMAND,
    session::{Session, codes},
    wire::{quoted, uid_set},
};
use crate::mail::transport::{Fault, fault::FaultKind};

impl Session {
    pub async fn erase(&mut self, uids: &[u32]) -> Result<(), Fault> {
        // Some servers refuse a command that names a mail that is gone.
        let mut present = self.search(&format!("UID {}", uid_set(uids))).await?;
        present.retain(|uid| uids.contains(uid));
        match &present[..] {
            [] => Ok(()),
            uids if self.can("X-GM-EXT-1") => self.erase_through_trash(uids).await,
            uids => self.expunge(uids).await,
        }
    }

    /// On Gmail an expunge only takes off a label, and the mail stays in All Mail, unless it is expunged from the bin.
    async fn erase_through_trash(&mut self, uids: &[u32]) -> Result<(), Fault> {
        let Some(trash) = self.folder_marked(NameAttribute::Trash).await? else {
            let cure = "turn on \"Show in IMAP\" for it in Gmail's label settings";
            return Err(self
                .wire
                .peer
                .fault(FaultKind::Other, format!("hides the bin, so mail cannot be erased; {cure}")));
        };
        let moved = self.wire.demand(&format!("UID MOVE {} {}", uid_set(uids), quoted(&trash))).await?;
        let validity = self.select(&trash).await?.validity;
        let members = codes(&moved).flat_map(|code| match code {
            ResponseCode::CopyUid(of_trash, _, members) if *of_trash == validity => &members[..],
            _ => &[],
        });
        let binned = members.flat_map(|member| match member {
            UidSetMember::Uid(uid) => *uid..=*uid,
            UidSetMember::UidRange(range) => range.clone(),
        });
        match &binned.take(uids.len()).collect::<Vec<_>>()[..] {
            [] => Err(self.wire.peer.fault(FaultKind::Other, "lost track of erased mail in the bin; empty it by hand")),
            binned => self.expunge(binned).await,
        }
    }

    async fn expunge(&mut self, uids: &[u32]) -> Result<(), Fault> {
        self.flag_deleted('+', uids).await?;
        if self.can("UIDPLUS") {
            return self.wire.demand(&format!("UID EXPUNGE {}", uid_set(uids))).await.map(drop);
        }
        // RFC 4315 §2.1: a plain EXPUNGE would also take what someone else has flagged, so unflag that meanwhile.
        let mut others = self.search("DELETED").await?;
        others.retain(|uid| !uids.contains(uid));
        self.flag_deleted('-', &others).await?;
        self.wire.demand("EXPUNGE").await?;
        self.flag_deleted('+', &others).await
    }

    async fn flag_deleted(&mut self, sign: char, uids: &[u32]) -> Result<(), Fault> {
        for some in uids.chunks(UIDS_PER_COMMAND) {
            self.wire.demand(&format!("UID STORE {} {sign}FLAGS.SILENT (\\Deleted)", uid_set(some))).await?;
        }
        Ok(())
    }
}
