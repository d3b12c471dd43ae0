//! What holds for English letters holds in every language.

use std::collections::HashSet;

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{JAPANESE, LANGUAGES, club};
use crate::{
    games,
    mail::{
        command::{Context, read_line},
        inbound::{Reader, Reading},
    },
    render::{self, Captions, Spoken},
    rules::{Game, Seat},
    scenarios::harness::{Letter, Mail, TestClub},
    text::{Language, Languages, width::display_width},
};

fn others() -> impl Iterator<Item = Language> {
    LANGUAGES.all().filter(|language| !language.is_english())
}

#[track_caller]
fn assert_no_command(text: &str, game: Option<&Game>, languages: impl Iterator<Item = Language>) {
    for language in languages {
        let context = Context { game, handles: &HashSet::new(), among_banter: false, language };
        assert_eq!(text.lines().find(|line| read_line(line, context).is_ok()), None, "for {language:?}, in:\n{text}");
    }
}

/// The kinds of letter that a first game brings.
async fn letters_in(language: Language) -> (TestClub, Vec<Letter>) {
    let mut club = club().await;
    let (receipt, invitation) = club.invite(&format!("ataxx -language={}", language.code()), "b6").await;
    for typed in
        ["d4", "help", "help tutorial", "list", "f6\nHi!", "set style spoken\nshow", language.own_word("resign")]
    {
        club.reply(&invitation, typed).await;
    }
    let mut letters = std::mem::take(&mut club.unread);
    assert!(letters.iter().any(|letter| letter.fact("Event") == "game-over"), "{language:?} cannot resign");
    letters.extend([receipt, invitation]);
    (club, letters)
}

/// What is surely typed in a reply with this body.
fn fresh(club: &mut TestClub, letter: &Letter, kind: &str, body: &str) -> String {
    let raw = club.wire(Mail { body: body.into(), ..letter.reply("") });
    let raw = String::from_utf8(raw).unwrap().replacen("text/plain", kind, 1).into_bytes();
    let reader = Reader { own_address: &club.server.config.address, trusted_authserv_id: None, message_bytes: 1 << 20 };
    let Reading::Person(mail) = reader.read(&raw, raw.len()) else { panic!("taken for a machine") };
    let lines = mail.fresh_text(Some(&letter.text)).lines.into_iter();
    lines.filter(|line| line.sure).map(|line| line.text).collect()
}

#[tokio::test]
async fn letters_fit_hold_no_command_and_are_known_in_a_quote() {
    assert!(Languages::built_in().all().all(|built_in| LANGUAGES.all().any(|tested| tested == built_in)));
    for language in others() {
        let (mut club, letters) = letters_in(language).await;
        for letter in &letters {
            let text = &letter.text;
            assert_eq!(letter.header("Content-Language"), language.code());
            assert!(letter.raw.len() < 60_000 && letter.raw.is_ascii(), "{text}");
            let is_too_wide = |line: &&str| display_width(line) > 92 && !line.starts_with("https:");
            assert_eq!(text.lines().find(is_too_wide), None, "{language:?}");
            assert_no_command(
                &format!("{}\n{text}", letter.subject),
                games::all().next().and_then(games::sample),
                LANGUAGES.all(),
            );
        }
        for letter in letters.iter().filter(|letter| !letter.fact("Board").is_empty()) {
            let (text, typed) = (&letter.text, language.own_word("resign"));
            let marked = textwrap::indent(text, "> ");
            for body in [
                letter.reply(typed).body,
                format!("{marked}\n{typed}"),
                format!("{text}\n{typed}"),
                format!("{typed}\n{}", textwrap::indent(&textwrap::fill(text, 30), ">> ")),
                format!("{typed}\n\n{text}"),
                format!("{typed}\n\n{}", textwrap::fill(text, 40)),
                format!(
                    "{typed}\n\n-----Original Message-----\nFrom: Turnpost <games@example.test>\nSubject: x\n\n{text}"
                ),
            ] {
                assert_eq!(fresh(&mut club, letter, "text/plain", &body), typed, "{language:?}, in:\n{body}");
            }
            assert_eq!(fresh(&mut club, letter, "text/plain", text), "", "{language:?}, in:\n{text}");
            let Some(html) = &letter.html else { continue };
            for body in
                [format!("<div>{typed}</div><blockquote>{html}</blockquote>"), format!("<p>{typed}</p><hr>{html}")]
            {
                assert_eq!(fresh(&mut club, letter, "text/html", &body), typed, "{language:?}, in:\n{body}");
            }
        }
    }
}

#[test]
fn every_game_is_drawn_and_told_in_every_language() {
    for kind in games::testing::under_test() {
        let (mut game, rng) = (games::sample(kind).unwrap().clone(), &mut StdRng::seed_from_u64(7));
        game.advance_with_chance(rng);
        for _ in 0..6 {
            let (Some(seat), moves) = (game.to_move(), game.legal_moves()) else { break };
            game.record(game.move_of(seat, moves.choose(rng).unwrap().clone())).unwrap();
            game.advance_with_chance(rng);
        }
        let (diagram, names) = (game.observe(Seat(0)).diagram(), vec!["a-handle-of-twenty-c".into(); game.seats()]);
        let Spoken { changes, position, legend } = render::spoken(&diagram, &names);
        for language in others() {
            let board =
                render::text(&diagram, &Captions::new(&diagram, |phrase| language.word(phrase)).unwrap(), &names);
            let drawing = board.split("\n\n").next().unwrap().lines();
            let mut framed = drawing.map(|line| line.rsplit_once('|').map_or(line, |(inside, _)| inside));
            assert!(framed.all(|line| line.is_ascii() && !line.contains('?')), "{language:?}:\n{board}");
            assert!(board.lines().all(|line| display_width(line) <= 72), "{language:?}:\n{board}");
            let told = changes.iter().chain(&position).chain(&legend).cloned().chain(game.prompt());
            let told: Vec<_> = told.map(|phrase| language.word(&phrase).unwrap()).collect();
            assert_no_command(&(board + &told.join("\n")), Some(&game), [language].into_iter());
        }
    }
}

#[tokio::test]
async fn japanese_is_wrapped_and_aligned_by_width_and_stays_out_of_pictures() {
    let mut club = club().await;
    let (turn, _) = club.under_way(&format!("-language={JAPANESE}")).await;
    let prose: Vec<_> =
        turn.text.lines().skip_while(|line| !line.contains("のように")).take_while(|line| !line.is_empty()).collect();
    assert_eq!(prose.iter().map(|line| display_width(line)).collect::<Vec<_>>()[0], 72, "{prose:?}");
    assert!(prose.len() == 2 && prose[1].contains("「投了します」"), "{prose:?}");
    assert!(turn.html.as_ref().unwrap().contains(": 3個 · "));

    club.answer(&turn, "投了", "game-over").await;
    let table = club.answer(&turn, "ataxx standings", "info").await.text;
    let column = |words: &str| table.lines().find_map(|line| Some(display_width(line.split_once(words)?.0))).unwrap();
    assert_eq!(column("レート"), column("1662"), "{table}");
}
