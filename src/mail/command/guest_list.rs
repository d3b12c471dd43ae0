//! An invitation's guests may go on in the body, since an office does not fit in a subject and clients wrap long lines.

use super::{
    order::{Command, Order, TournamentAct},
    words::{is_among, keyword},
};
use crate::{
    domain::{address::Address, limits},
    mail::inbound::{FRESH_LINES, Fresh, normalise},
    text::phrase::{Phrase, say},
};

/// The options that have no `=` to tell them from a name under a letter, such as `-Ann`.
const FLAGS: &str = "-private -unrated -double";

/// The lines of a mail that hold only addresses and options.
pub struct GuestList {
    items: Vec<String>,
    /// The reader has left out lines, or the end of one, which may be the end of an address.
    is_cut: bool,
    /// The mail without them.
    pub rest: Fresh,
}

impl GuestList {
    /// `None` for a mail that does not speak of a tournament.
    pub fn find(subject: &str, fresh: &Fresh) -> Option<Self> {
        let mut texts = fresh.lines.iter().map(|line| line.text.as_str()).chain([subject]);
        texts.find(|text| text.split(' ').any(|word| word.eq_ignore_ascii_case("tournament")))?;
        let (mut all, mut rest, mut is_in_signature) = (Vec::new(), fresh.clone(), false);
        // Addresses look like a signature, so they are not sure. A real one opens with something else, such as a name.
        rest.lines.retain(|line| {
            let items = items(&line.text).filter(|_| line.sure || !is_in_signature);
            is_in_signature |= !line.sure && items.is_none() && !line.text.is_empty() && !line.text.ends_with(':');
            items.map(|items| all.extend(items)).is_none()
        });
        let is_cut = fresh.lines.len() >= FRESH_LINES
            || fresh.lines.iter().any(|line| line.text.chars().count() > limits::COMMENT_CHARACTERS);
        Some(Self { items: all, is_cut, rest })
    }

    /// Adds the list to the one order that invites people. Says whether there is such an order.
    pub fn add_to(&self, orders: &mut [Result<Order, Phrase>]) -> Result<bool, Phrase> {
        let mut inviting = orders.iter_mut().flatten().filter_map(|Order { command, text, .. }| match command {
            Command::OpenTournament { who, options, .. } => Some((text, who, Some(options))),
            Command::Tournament { act: TournamentAct::Invite(who), .. } => Some((text, who, None)),
            _ => None,
        });
        let (Some((text, who, mut options)), None) = (inviting.next(), inviting.next()) else { return Ok(false) };
        if self.is_cut {
            return Err(say!(guest_list_cut, lines = FRESH_LINES, characters = limits::COMMENT_CHARACTERS));
        }
        for item in &self.items {
            let list = if item.starts_with('-') { options.as_deref_mut() } else { Some(&mut *who) };
            let Some(list) = list else { continue };
            text.iter_mut().for_each(|text| *text += &format!(" {item}"));
            list.push(item.clone());
        }
        Ok(true)
    }
}

/// The addresses and options of a line that has nothing else, but for the names of pasted contacts.
fn items(line: &str) -> Option<Vec<String>> {
    let (line, mut items) = (normalise(line), Vec::new());
    let has_contact = line.contains('<');
    for word in line.split([' ', ',', ';']).filter(|word| !["", "and", "&", "-", "*"].contains(word)) {
        let bare = keyword(word);
        let bare = bare.trim_matches(['<', '>', '"', '\'']).trim_start_matches("mailto:");
        let is_option = bare.split_once('=').map_or(is_among(FLAGS, bare), |(name, _)| name.starts_with('-'));
        let is_in_a_name =
            has_contact && !word.ends_with(':') && (word.len() <= 3 || !word.starts_with(char::is_lowercase));
        match bare.parse::<Address>() {
            // It holds a password, which must not become part of a line that is stored.
            _ if bare.trim_start_matches('-').starts_with("as=") => return None,
            _ if is_option => items.push(word.to_owned()),
            Ok(_) if !bare.starts_with('-') => items.push(bare.to_owned()),
            _ if is_in_a_name => {}
            _ => return None,
        }
    }
    Some(items).filter(|items| !items.is_empty())
}
