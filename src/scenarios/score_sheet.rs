//! The score sheet, lists of boards, and the position in words.

use std::collections::HashSet;

use chrono::TimeDelta;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::harness::{Letter, Mail, TestClub};
use crate::{
    games,
    mail::command::{self, Context},
    record, render,
    rules::{Action, Game, Kind, Viewer},
    text::{self, Language, phrase::Phrase},
};

/// Alice and Bob play these moves. Returns the turn mail that follows the last.
async fn play(club: &mut TestClub, game: &str, moves: &str) -> Letter {
    let mut moves = moves.split(' ');
    let (_, mut letter) = club.invite(game, moves.next().unwrap()).await;
    for (typed, next) in moves.zip(["alice", "bob"].into_iter().cycle()) {
        club.answer(&letter, typed, "receipt").await;
        letter = club.take(next, "turn");
    }
    letter
}

async fn in_words(club: &mut TestClub, letter: &Letter) -> Letter {
    club.answer(letter, "set style spoken", "info").await;
    club.answer(letter, "show", "info").await
}

fn alt_text(letter: &Letter) -> &str {
    letter.html.as_ref().unwrap().split(" alt=\"").nth(1).unwrap().split('"').next().unwrap()
}

#[tokio::test]
async fn chess_is_numbered_by_round_and_has_its_fen() {
    let mut club = TestClub::new().await;
    // The FENs are the examples in §16.1.4 of the PGN standard.
    let turn = play(&mut club, "chess", "e4 c5 Nf3").await.says("Latest moves: 1. e4 c5 2. Nf3");
    let turn = turn.says("FEN: rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2");
    assert!(turn.html.as_ref().unwrap().contains("Latest moves: 1. e4 c5 2. Nf3"));
    let earlier = club.answer(&turn, "show #1", "info").await.says("Latest moves: 1. e4 FEN");
    earlier.says("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1");
    club.answer(&turn, "games", "info").await.says("Last move").says("alice vs bob after Nf3 your move");
}

#[tokio::test]
async fn go_is_numbered_by_move_and_a_crowded_picture_has_a_short_text() {
    let mut club = TestClub::new().await;
    let moves = "a1 t1 a2 t2 a3 t3 a4 t4 a5 t5 a6 t6 a7 t7 a8 t8 a9 t9";
    let turn = play(&mut club, "go", moves).await.says("17. a9 18. t9").says("Earlier moves:").omits("1. a1");
    let alt = alt_text(&turn);
    assert!(alt.contains("The last move put a white piece on t9.") && alt.len() < 300, "{alt}");
    in_words(&mut club, &turn).await.says("In row 9, Black has a9.").says("In row 1, White has t1.");
}

#[tokio::test]
async fn the_spoken_style_tells_the_move_what_it_changed_and_the_position() {
    let mut club = TestClub::new().await;
    let turn = play(&mut club, "chess", "e4 d5 exd5 Qxd5 Nc3 Qe5").await;
    assert!(alt_text(&turn).contains("White has knights on c3 and g1."));
    let spoken = in_words(&mut club, &turn).await.omits(". . .").omits("FEN:").says("You are White. bob is Black.");
    assert_eq!(spoken.html, None);
    let spoken = spoken.says("The last move left d5. The last move put a black queen on e5.");
    let spoken = spoken.says("The king on e1 is in check.").says("White has pawns on a2, b2, c2, d2, f2, g2 and h2.");
    club.answer(&spoken, "Be2", "receipt").await.says("You played Be2.").says("White has bishops on c1 and e2.");

    let mut club = TestClub::new().await;
    let turn = play(&mut club, "reversi", "f5 f6").await;
    in_words(&mut club, &turn).await.says("It turned over e5.").says("White has pieces on d4, e5 and f6.");

    let mut club = TestClub::new().await;
    let turn = play(&mut club, "connect4", "d d").await;
    in_words(&mut club, &turn).await.says("column d at height 2").says("column d has red and yellow.");
}

#[tokio::test]
async fn our_lines_play_nothing_however_they_come_back_and_hide_no_move() {
    for style in ["plain", "spoken"] {
        let mut club = TestClub::new().await;
        // The knights have been out and back, so the sheet is full of moves that are legal again.
        let turn = play(&mut club, "chess", "Nf3 Nf6 Ng1 Ng8").await;
        club.answer(&turn, &format!("set style {style}"), "info").await;
        let shown = club.answer(&turn, "show", "info").await;
        let sheet = "Latest moves: 1. Nf3 Nf6 2. Ng1 Ng8";
        assert!(shown.text.lines().any(|line| line == sheet), "{}", shown.text);
        let rewrapped = |width: usize| textwrap::fill(&shown.text, width);
        for body in [shown.text.clone(), rewrapped(40), rewrapped(20), sheet.into()] {
            club.send(Mail { body, ..shown.reply("") }).await;
            assert!(club.unread.drain(..).all(|letter| letter.fact("Plies") != "5"), "{style}");
        }
        let body = format!("1. Nf3 Nf6 2. Ng1 Ng8\n3. e4\n\n{}", rewrapped(40));
        club.send(Mail { body, ..shown.reply("") }).await;
        club.take("bob", "turn").shows("Last-Move", "e4").omits("says:");
    }
}

#[tokio::test]
async fn a_pictures_text_that_comes_back_unquoted_is_neither_played_nor_passed_on() {
    let mut club = TestClub::new().await;
    // The jump leaves g7 empty and within Alice's reach, and the picture's text names it.
    let turn = play(&mut club, "ataxx", "a7c7 a1a3 c7e7 g7g5").await;
    let (before, after) = (turn.text.split("\n\n").next().unwrap(), turn.text.split_once("Latest").unwrap().1);
    let rendering = |width| textwrap::fill(&format!("{before}\n\n{}\n\nLatest{after}", alt_text(&turn)), width);
    for width in [20, 50, 76] {
        club.send(Mail { body: rendering(width), ..turn.reply("") }).await;
        assert!(club.unread.drain(..).all(|letter| letter.to == turn.to && letter.fact("Plies") == "4"), "{width}");
    }
    club.send(Mail { body: format!("d6\n\n{}", rendering(76)), ..turn.reply("") }).await;
    club.take("bob", "turn").shows("Last-Move", "d6").omits("says:");
}

#[test]
fn a_list_that_the_first_release_queued_keeps_its_three_columns() {
    let stored = r#"[{"name": "boards_heading", "facts": {}}, {"name": "boards_row", "facts": {"game": "hex",
        "number": 101, "players": ["al", "bo"], "winners": null, "undecided": [], "to_move": "bo", "by": null}}]"#;
    let rows: Vec<_> = serde_json::from_str::<Vec<Phrase>>(stored).unwrap().iter().map(Phrase::to_string).collect();
    assert_eq!(rows, ["Board | Players | State", "hex #101 | al vs bo | bo to move"]);
}

fn after_random_play(kind: &'static Kind, plies: usize) -> Game {
    let (mut game, mut rng) = (Game::clone(games::sample(kind).unwrap()), StdRng::seed_from_u64(1));
    game.advance_with_chance(&mut rng);
    while game.plies() < plies && game.to_move().is_some() {
        let moves = game.legal_moves();
        game.play(&moves[rng.random_range(0..moves.len())]).unwrap();
        game.advance_with_chance(&mut rng);
    }
    game
}

/// Such words are shared between the letters to both players.
#[test]
fn a_position_that_is_said_to_name_no_player_names_none() {
    let names = ["alice", "bob", "carol", "dave", "erin", "frank"].map(String::from);
    for kind in games::testing::under_test() {
        let diagram = after_random_play(kind, 12).observe(Viewer::Public).diagram();
        let told = serde_json::to_string(&render::spoken_board(&diagram, &names)).unwrap();
        let names_one = names.iter().any(|name| told.contains(name));
        assert!(!names_one || render::position_names_players(&diagram), "{told}");
    }
}

#[test]
fn in_every_game_each_piece_is_spoken_and_no_sentence_is_a_command() {
    let names = ["alice", "bob", "carol", "dave"].map(String::from);
    for (kind, plies) in games::testing::under_test().into_iter().flat_map(|kind| [(kind, 0), (kind, 30)]) {
        let game = after_random_play(kind, plies);
        let diagram = game.observe(Viewer::Public).diagram();
        let render::Spoken { changes, position, legend } = render::spoken(&diagram, &names);
        let told = position.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        let words: HashSet<_> = told.split([' ', ',', '.']).collect();
        for name in diagram.pieces.iter().map(|&(cell, _)| diagram.grid.name(cell)) {
            assert!(words.contains(name.as_str()), "no {name} in: {told}");
        }
        let context =
            Context { game: Some(&game), handles: &HashSet::new(), among_banter: false, language: Language::english() };
        for phrase in [changes, position, legend].concat() {
            let sentence = text::word(&phrase, None).unwrap();
            assert!(command::read_line(&sentence, context).is_err(), "{sentence}");
        }
    }
}

#[test]
fn a_backgammon_sheet_has_the_rolls_and_the_caption_names_the_dice_shown() {
    let mut game = Game::clone(games::sample(games::find("backgammon").unwrap()).unwrap()).rewound(0);
    game.apply(Action::Chance("3-1".into())).unwrap();
    game.play("8/5 6/5").unwrap();
    game.apply(Action::Chance("6-4".into())).unwrap();
    assert_eq!(record::latest_moves(&game, &["alice".into(), "bob".into()]), ["alice 3-1: 8/5 6/5"]);
    let notes: Vec<_> = game.observe(Viewer::Public).diagram().notes.iter().map(ToString::to_string).collect();
    assert_eq!(notes, ["White (O) to play 6-4", "Turn before: Black (X) had 3-1"]);
    assert_eq!(game.as_opponent_counts("bar/20* 13/6(2) 6/off").unwrap(), "bar/5* 12/19(2) 19/off");
    assert_eq!(game.as_opponent_counts("double"), None);
}

#[tokio::test]
async fn an_opponents_backgammon_move_is_also_given_in_the_readers_numbers() {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", "backgammon challenge bot1", "confirm").await;
    let turn = club.answer(&confirm, "yes", "turn").await;
    let example = turn.text.split("such as").nth(1).unwrap().split('"').nth(1).unwrap();
    let next = club.answer(&turn, example, "turn").await.says(&format!("You played {example}. bot1 played"));
    let next = next.says("as your board is numbered");
    in_words(&mut club, &next).await.says("on point 6").says("The dice show");
}

#[tokio::test]
async fn a_digest_has_a_picture_of_each_board_that_it_shows_and_says_that_there_are_more() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, "set digest daily", "info").await;
    for _ in 0..10 {
        club.answer(&turn, "ataxx challenge bot1", "turn").await;
    }
    club.wait(TimeDelta::days(1)).await;
    let digest =
        club.take("alice", "info").says("Only the first 10 of these 11 boards").says("alice vs bob; after f6;");
    assert_eq!((digest.files.len(), digest.html.unwrap().matches("src=\"cid:").count()), (10, 10));
}

#[tokio::test]
async fn a_list_says_so_only_when_it_is_cut() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    for _ in 1..30 {
        club.answer(&turn, "ataxx challenge bot1", "turn").await;
    }
    club.answer(&turn, "list ataxx", "info").await.omits("there are more");
    club.answer(&turn, "ataxx challenge bot1", "turn").await;
    club.answer(&turn, "list ataxx", "info").await.says("The list stops after 30 rows, and there are more.");
}
