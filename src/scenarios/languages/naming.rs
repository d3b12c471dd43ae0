//! Each game is spoken of in its own players' words.

use super::{LANGUAGES, club, written_in};
use crate::{games, render, rules::Seat};

#[test]
fn chessmen_have_the_names_of_their_game() {
    for (code, game, said, unsaid) in [
        ("ja", "chess", ["白のキング", "黒のポーン"], "玉"),
        ("ja", "shogi", ["先手の玉", "後手の歩"], "キング"),
        ("ja", "xiangqi", ["赤の帥", "黒の卒"], "ポーン"),
        ("zh", "chess", ["白方的王", "黑方的兵"], "卒"),
        ("zh", "shogi", ["先手的王将", "后手的角行"], "象"),
        ("zh", "xiangqi", ["黑方的将", "红方的相"], "王"),
    ] {
        let (game, language) = (games::find(game).and_then(games::sample).unwrap(), LANGUAGES.tagged(code).unwrap());
        let position = render::spoken(&game.observe(Seat(0)).diagram(), &["ann".into(), "ben".into()]).position;
        let told: String = position.iter().map(|phrase| language.word(phrase).unwrap()).collect();
        assert!(said.iter().all(|words| told.contains(words)) && !told.contains(unsaid), "{told}");
    }
}

#[test]
fn a_check_and_a_missing_piece_do_too() {
    let japanese = LANGUAGES.tagged("ja").unwrap();
    for (game, moves, check, drop, piece) in [
        ("crazyhouse", "e4 f5 Qh5", "チェックが", "R@g6", "にルークが"),
        ("shogi", "P-7f P-3d B-3c+", "王手が", "R*4b", "に飛車が"),
    ] {
        let mut game = games::find(game).and_then(games::sample).unwrap().clone();
        for each in moves.split(' ') {
            game.play(each).unwrap();
        }
        assert!(japanese.word(&game.prompt().unwrap()).unwrap().contains(check));
        assert!(japanese.word(&game.read(drop).unwrap_err().phrase()).unwrap().contains(piece));
    }
}

#[tokio::test]
async fn help_on_a_game_is_headed_by_its_title() {
    let mut club = club().await;
    for (code, name, heading) in [("de", "ann", "„Schach“"), ("zh", "ben", "国际象棋"), ("en", "cat", "help on chess")]
    {
        club.send(written_in(code, name, "help chess")).await;
        let subject = club.take(name, "info").subject;
        assert!(subject.contains(heading), "{subject}");
    }
}
