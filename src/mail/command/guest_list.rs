//! An invitation's guests may go on in the body, since an office does not fit in a subject and clients wrap long lines.

use super::{
    order::{Command, Order, TournamentAct},
    words::{is_among, keyword},
};
use crate::{
    domain::address::Address,
    mail::inbound::{Line, normalise},
};

/// The options that have no `=` to tell them from a name under a letter, such as `-Ann`.
const FLAGS: &str = "-private -unrated -double";

/// Adds the lines that hold only addresses and options to an order that invites, and takes them out of the comment.
pub fn add_to(order: &mut Order, comment: &mut Option<String>, lines: &[Line]) {
    let (who, mut options) = match &mut order.command {
        Command::OpenTournament { who, options, .. } => (who, Some(options)),
        Command::Tournament { act: TournamentAct::Invite(who), .. } => (who, None),
        _ => return,
    };
    // Addresses look like a signature, so they are not sure. A real one opens with something else, such as a name.
    let mut is_in_signature = false;
    for line in lines.iter().filter(|line| !line.text.is_empty()) {
        let items = items(&line.text).filter(|_| line.sure || !is_in_signature);
        is_in_signature |= !line.sure && items.is_none() && !line.text.ends_with(':');
        for item in items.into_iter().flatten() {
            let list = if item.starts_with('-') { options.as_deref_mut() } else { Some(&mut *who) };
            let Some(list) = list else { continue };
            order.text.iter_mut().for_each(|text| *text += &format!(" {item}"));
            list.push(item);
        }
    }
    let talk: Vec<_> = comment.iter().flat_map(|text| text.lines()).filter(|line| items(line).is_none()).collect();
    *comment = Some(talk.join("\n").trim().to_owned()).filter(|talk| !talk.is_empty());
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
