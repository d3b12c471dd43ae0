//! Commands and moves in the reader's own words.

use std::collections::HashSet;

use super::{GERMAN, JAPANESE, LANGUAGES, SPANISH, chess_after, club, written_in};
use crate::{
    games,
    mail::command::{Command, Context, read_line},
    scenarios::harness::Mail,
};

#[test]
fn own_words_are_read_as_their_english() {
    for (code, typed, english) in [
        (GERMAN, "Ich gebe auf!", "resign"),
        (GERMAN, "ZURUCK", "undo"),
        (GERMAN, "resign", "resign"),
        (GERMAN, "Remis?", "draw?"),
        (GERMAN, "Urlaub 7 Tage", "vacation 7 days"),
        (GERMAN, "Sprache en", "set language en"),
        (GERMAN, "Schach gegen Hilfe", "chess challenge Hilfe"),
        (GERMAN, "Dame 102 aufgeben", "checkers 102 resign"),
        (GERMAN, "wenn Sf6 dann Lg5", "if ♘f6 then ♗g5"),
        (GERMAN, "Rössl f3", "♘f3"),
        (GERMAN, "Dame d4", "♕d4"),
        (GERMAN, "e8=D", "e8=♕"),
        (GERMAN, "Schach!", ""),
        (GERMAN, "Sprache ist schwer", ""),
        (GERMAN, "Aufgeben kommt nicht in Frage", ""),
        (GERMAN, "ja?", ""),
        (GERMAN, "投了", ""),
        ("en", "aufgeben", ""),
        (SPANISH, "¡Sí!", "yes"),
        (SPANISH, "si", "yes"),
        (SPANISH, "¿Tablas?", "draw?"),
        (SPANISH, "si e5 entonces Cf3", "if e5 then ♘f3"),
        (JAPANESE, "投了します。", "resign"),
        (JAPANESE, "投了しません", ""),
        (JAPANESE, "ﾍﾙﾌﾟ", "help"),
        (JAPANESE, "休暇７日", "vacation 7 days"),
        (JAPANESE, "ナイトｆ３", "♘f3"),
        (JAPANESE, "チェス挑戦bob@example.org", "chess challenge bob@example.org"),
    ] {
        let (game, language) = (games::find("chess").and_then(games::sample), LANGUAGES.tagged(code).unwrap());
        let order =
            read_line(typed, Context { game, handles: &HashSet::from(["hilfe".into()]), among_banter: true, language });
        assert_eq!(order.ok().and_then(|order| order.text).unwrap_or_default(), english, "{typed}");
    }
}

#[tokio::test]
async fn a_command_in_someone_elses_language_is_a_comment() {
    let mut club = club().await;
    let (turn, receipt) = club.under_way("").await;
    club.answer(&receipt, "set language de-at", "info").await;
    club.answer(&turn, "aufgeben", "receipt").await;
    let chat = club.take("bob", "chat").says("| aufgeben");
    let unmarked = format!("Niemals!\n\n{}", chat.text.replace("| aufgeben", "aufgeben"));
    club.send(Mail { body: unmarked, ..chat.reply("") }).await;
    club.take("bob", "receipt").says("Your comment was passed on");
    club.answer(&receipt, "Ich möchte aufgeben", "confirm").await.says("„resign“");
    club.answer(&receipt, "Aufgeben", "game-over").await;
}

#[tokio::test]
async fn own_letters_play_at_once_unless_english_reads_them_otherwise() {
    let mut club = club().await;
    let turn = chess_after(&mut club, SPANISH, "e4,e5,Nf3,Nc6,Bc4,Bc5,O-O,Nf6,Re1,d6").await;
    club.answer(&turn, "Rf1", "refusal").await.says("\"Kf1\" (king to f1) or \"Tf1\" (rook to f1)");
    club.answer(&turn, "Rh1", "receipt").await.shows("Last-Move", "Kh1");
    let turn = club.take("bob", "turn");
    club.answer(&turn, "Rb8", "receipt").await.shows("Last-Move", "Rb8");
    let turn = club.take("alice", "turn");
    let receipt = club.answer(&turn, "Cxe5", "receipt").await.shows("Last-Move", "Nxe5");
    club.answer(&receipt, "si Cxe5 entonces Rg1", "refusal").await.says("\"Kg1\" or \"Tg1\"");
    let turn = club.take("bob", "turn");
    club.answer(&turn, "Dxe5", "receipt").await.shows("Last-Move", "dxe5");
}

#[tokio::test]
async fn a_move_in_a_sentence_without_spaces_is_asked_about() {
    let mut club = club().await;
    let turn = chess_after(&mut club, JAPANESE, "e4,e5").await;
    let question = club.answer(&turn, "ではナイトをf3に動かします", "confirm").await.says("「Nf3」");
    club.answer(&question, "はい", "receipt").await.shows("Last-Move", "Nf3");
}

#[tokio::test]
async fn greetings_and_wishes_are_understood() {
    let mut club = club().await;
    club.send(written_in(JAPANESE, "alice", "こんにちは。")).await;
    club.take("alice", "info").says("Welcome!");
    club.send(written_in(JAPANESE, "alice", "bob@example.testとチェスがしたいです")).await;
    club.take("alice", "confirm").shows("Board", "chess 101").says("bob");

    let confirm = club.ask("carol", "go challenge dave@example.test -language=de-at", "confirm").await;
    club.answer(&confirm, "Passt, bitte!", "receipt").await;
    let invitation = club.take("dave", "invitation");
    assert!(invitation.html.as_ref().unwrap().contains(">Annehmen</a>"));
    club.reply(&invitation, "Annehmen").await;
    club.take("carol", "turn");
}

#[test]
fn every_game_is_known_by_its_title_in_every_language() {
    for language in LANGUAGES.all() {
        let context = Context { game: None, handles: &HashSet::new(), among_banter: false, language };
        for kind in games::all() {
            for title in [kind.about.title, language.title(kind.about.title)] {
                let line = format!("{title} {} bot1", language.own_word("challenge"));
                let command = read_line(&line, context).map(|order| order.command);
                let is_right =
                    matches!(command, Ok(Command::Challenge { kind: read, .. }) if read.about.name == kind.about.name);
                assert!(is_right, "{line} in {language:?}");
            }
        }
    }
}

#[tokio::test]
async fn a_refusal_quotes_what_was_typed() {
    for (code, typed, quoted) in [
        ("de", "Dd5", "„Dd5“"),
        ("de", "Dame d5", "„Dame d5“"),
        ("de", "Schach 101 Dd5", "„Dd5“"),
        ("es", "Rg3", "«Rg3»"),
        ("ja", "クイーンd5", "「クイーンd5」"),
    ] {
        let mut club = club().await;
        let turn = chess_after(&mut club, code, "e4,e5").await;
        club.answer(&turn, typed, "refusal").await.says(quoted).omits("♕d5").omits("♔g3");
    }
}
