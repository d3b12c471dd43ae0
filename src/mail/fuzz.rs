//! What the targets in `fuzz/` run. Each takes any bytes, and panics only where a promise is broken.

use std::collections::HashSet;

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::{
    domain::key::Key,
    games,
    mail::{
        command::{Context, Occasion, Request, Turn},
        inbound::{Fresh, Line, Reader, Reading, normalise},
    },
    rules::{Action, Game, Options},
    text::Language,
};

/// The mail of ours that the seeds answer.
const SENT: &str = include_str!("../../.fuzz/seeds/sent.txt");
const MOST_PLIES: u8 = 32;

/// Any mail is read, and its fresh text is fit to relay.
pub fn reader(raw: &[u8]) {
    let Ok(own_address) = &"games@example.org".parse() else { unreachable!("that is an address") };
    let reader = Reader { own_address, trusted_authserv_id: Some("mx.example.org"), message_bytes: 1 << 20 };
    let Reading::Person(mail) = reader.read(raw, raw.len()) else { return };
    assert!(!mail.subject.contains(char::is_control));
    assert!(mail.message_id.iter().flat_map(|id| id.bytes()).all(|byte| byte.is_ascii_graphic()));
    if let Some(Ok(record)) = mail.enclosure(Some(SENT)).map(|enclosure| enclosure.record) {
        games::all().for_each(|kind| _ = record.replay(kind, &[], &mut StdRng::seed_from_u64(0)));
    }
    for line in [Some(SENT), None].into_iter().flat_map(|sent| mail.fresh_text(sent).lines) {
        assert!(!line.text.contains(char::is_control), "{:?}", line.text);
        for text in [normalise(&line.text), line.text] {
            assert!(Key::all_in(&text).next().is_none(), "{text:?}");
        }
    }
}

/// Whatever reads as a move can be played, and its canonical form reads the same.
pub fn moves(data: &[u8]) {
    let Some((mut game, text)) = game_and_text(data) else { return };
    if let Ok(action) = game.read(&text) {
        assert_eq!(action.notation().map(|canonical| game.read(canonical)), Some(Ok(action.clone())), "{text:?}");
        assert_eq!(game.apply(action), Ok(()), "{text:?}");
    }
}

/// Any subject and lines make a request, with a board or without. Lines that are unsure never make a comment.
pub fn commands(data: &[u8]) {
    let Some((game, text)) = game_and_text(data) else { return };
    let (subject, body) = text.split_once('\n').unwrap_or((&text, ""));
    let handles = &HashSet::from(["bob".to_owned()]);
    for (game, sure) in [(None, true), (Some(&game), true), (Some(&game), false)] {
        let lines: Vec<_> = body.lines().map(|line| Line { text: line.trim().to_owned(), sure }).collect();
        let context = Context { game, handles, among_banter: false, language: Language::english() };
        let occasion = Occasion { is_reply: game.is_some(), turn: Turn::Sender, ..Occasion::default() };
        let request = Request::read(subject, &Fresh { lines, ..Fresh::default() }, context, occasion);
        assert!(sure || request.comment.is_none(), "{text:?}");
    }
}

/// Three bytes choose a game, a number of random plies and their seed. The rest is text.
fn game_and_text(data: &[u8]) -> Option<(Game, String)> {
    let (&[kind, plies, seed], text) = data.split_first_chunk()?;
    let kind = games::all().cycle().nth(kind.into())?;
    let rng = &mut StdRng::seed_from_u64(seed.into());
    let options = Options::resolve(kind.about.options, &[""; 0], rng).ok()?;
    let mut game = kind.start(*kind.about.sides.start(), &options).ok()?;
    game.advance_with_chance(rng);
    for _ in 0..plies % MOST_PLIES {
        let Some(chosen) = game.legal_moves().choose(rng).cloned() else { break };
        assert_eq!(game.apply(Action::Move(chosen)), Ok(()));
        game.advance_with_chance(rng);
    }
    Some((game, String::from_utf8_lossy(text).into_owned()))
}

#[cfg(test)]
mod tests {
    /// The seeds keep every promise, and the targets keep compiling.
    #[test]
    fn the_seeds_pass_every_target() {
        let seeds: Vec<_> =
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.fuzz/seeds/reader")).unwrap().collect();
        assert!(!seeds.is_empty());
        for seed in seeds {
            let bytes = std::fs::read(seed.unwrap().path()).unwrap();
            [super::reader, super::moves, super::commands].iter().for_each(|target| target(&bytes));
        }
    }
}
