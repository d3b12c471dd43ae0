//! What follows `GAME ladder`.

use super::{
    order::{Command, LadderChange, Login},
    words::{keyword, login, number, people},
};
use crate::rules::Kind;

pub fn read(kind: &'static Kind, words: &[&str]) -> Option<(Command, Option<Login>)> {
    let Some((verb, rest)) = words.split_first() else { return Some((Command::ShowLadder { kind, from: None }, None)) };
    let (change, login) = match (keyword(verb).as_str(), rest) {
        ("join", []) => (LadderChange::Join, None),
        ("leave", []) => (LadderChange::Leave, None),
        ("join", [handle, password]) => (LadderChange::Join, login(handle, password)),
        ("leave", [handle, password]) => (LadderChange::Leave, login(handle, password)),
        ("challenge", _) => {
            let [who] = people(rest).try_into().ok()?;
            (LadderChange::Challenge(who), None)
        }
        ("show", []) => return Some((Command::ShowLadder { kind, from: None }, None)),
        (place, []) => return Some((Command::ShowLadder { kind, from: Some(number(place)?) }, None)),
        _ => return None,
    };
    Some((Command::Ladder(kind, change), login))
}
