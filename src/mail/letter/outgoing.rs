//! All that goes into one mail.

use crate::{
    config::Config,
    domain::{address::Address, ids::LetterId, key::Key, notice::Notice, time::WallTime},
};

/// A letter that is ready to be worded. Wording it twice gives the same `Message-ID`, `Date` and text.
pub struct Outgoing<'a> {
    pub config: &'a Config,
    pub notice: &'a Notice,
    pub to: &'a Address,
    pub id: LetterId,
    pub key: &'a Key,
    pub date: WallTime,
}
