//! A board whose game has a deal, hidden hands and sealed moves.

use rand::{SeedableRng, rngs::StdRng};

use super::*;
use crate::{
    domain::ids::{LetterId, PlayerId},
    games::{self, sealed_cards},
    record,
    rules::{Action, Options, Viewer},
    search::Level,
};

const NOW: ClubTime = ClubTime(0);

/// A board in play. With no `deal`, the table has yet to make one.
fn board(seats: usize, deal: Option<&str>) -> Board {
    let player = |id| Player {
        id: PlayerId(id),
        handle: format!("player{id}"),
        address: None,
        proved: true,
        bot: None,
        banned: false,
        password: None,
        revoked_through: LetterId(0),
        settings: Default::default(),
        vacation: Default::default(),
    };
    let mut game = sealed_cards::KIND.start(seats, &Options::default()).unwrap();
    if let Some(deal) = deal {
        game.apply(Action::Chance(deal.into())).unwrap();
    }
    let terms = Terms::UNTIMED;
    Board::new(game, (1..).take(seats).map(player).collect(), terms, Origin::Pairing, NOW)
}

fn play(board: &mut Board, seat: Seat, card: &str) {
    let action = board.observe(seat).read(card).unwrap();
    board.play(action, NOW, Mover::Person).unwrap();
    board.settle(NOW, &mut StdRng::seed_from_u64(1));
}

/// Everything that a viewer can get out of a board.
fn all_known(board: &Board, viewer: Viewer) -> String {
    let (seen, header) = (
        board.observe(viewer),
        record::Header {
            number: 101,
            players_by_seat: board.handles(board.seats()),
            date: Default::default(),
            site: "club".into(),
            ending: None,
            round: None,
        },
    );
    let typed = (0..=12).flat_map(|card| [format!("{card}"), format!("1. {card}"), format!("2. {card}")]);
    let answers: Vec<_> = typed.map(|text| (seen.meaning(&text), seen.spelling(&text))).collect();
    let earlier: Vec<_> =
        (0..board.plies()).map(|plies| board.observe_after(plies, viewer).unwrap().diagram()).collect();
    let choice = games::bot(board.kind()).choose(&seen, Level::BEST, 1);
    let position = (seen.diagram(), seen.status(), seen.log(), seen.last_move(), seen.legal_moves(), seen.prompt());
    format!("{position:?} {answers:?} {earlier:?} {choice:?} {}", record::export(&seen, &header).text)
}

#[test]
fn six_are_dealt_hands_and_move_in_any_order() {
    let mut board = board(6, None);
    board.settle(NOW, &mut StdRng::seed_from_u64(1));
    let mut tricks = [0; 6];
    for _ in 0..2 {
        let (version, mut cards) = (board.version, Vec::new());
        for seat in [3, 0, 5, 1, 4, 2].map(Seat) {
            assert!(board.version == version && board.movers().len() == 6 - cards.len() && board.is_to_move(seat));
            let card = board.observe(seat).legal_moves().remove(0);
            play(&mut board, seat, &card);
            cards.push((card.parse::<u8>().unwrap(), seat));
        }
        assert!(board.version > version);
        tricks[cards.iter().max().unwrap().1.0] += 1;
    }
    let best = board.seats().filter(|seat| Some(&tricks[seat.0]) == tricks.iter().max());
    assert_eq!(board.ending().unwrap().winners(), best.collect::<Vec<_>>());
    let replayed = board.game.rewound(board.actions());
    assert_eq!((replayed.status(), replayed.log()), (board.game.status(), board.game.log()));
}

#[test]
fn a_sealed_move_is_final_and_shows_only_as_made_until_all_are_in() {
    let mut board = board(2, Some("1 2 11 12"));
    play(&mut board, Seat(1), "12");
    assert!(board.observe(Seat(1)).legal_moves().is_empty() && board.observe(Seat(1)).read("11").is_err());
    assert!(board.play(Action::Sealed(Seat(1), "11".into()), NOW, Mover::Person).is_err());
    assert_eq!(board.observe(Seat(1)).last_move(), Some("12"));
    assert_eq!(board.observe(Seat(0)).log()[1], (Some(Seat(1)), Action::Unseen));
    play(&mut board, Seat(0), "2");
    assert_eq!(board.observe(Viewer::Public).log()[1], (Some(Seat(1)), Action::Move("12".into())));
}

#[test]
fn games_that_differ_only_in_a_secret_look_the_same_until_they_end() {
    let mut boards = [("1 2 5 6 11 12", "6"), ("1 2 7 8 11 12", "7")].map(|(deal, card)| {
        let mut board = board(3, Some(deal));
        play(&mut board, Seat(1), card);
        play(&mut board, Seat(2), "11");
        board
    });
    let look_alike = |[one, other]: &[Board; 2]| {
        [Seat(0).into(), Seat(1).into(), Seat(2).into(), Viewer::Public]
            .map(|viewer| all_known(one, viewer) == all_known(other, viewer))
    };
    assert_eq!(look_alike(&boards), [true, false, true, true]);
    boards.iter_mut().for_each(|board| board.end_level(Cause::Agreed));
    assert_eq!(look_alike(&boards), [false; 4]);
}

#[test]
fn a_computer_player_seals_a_card_of_its_own() {
    let mut board = board(2, Some("1 2 11 12"));
    board.players[1].bot = Some(3);
    assert_eq!(board.bot_to_move(), Some((Seat(1), 3)));
    let action = games::bot(board.kind()).choose(&board.observe(Seat(1)), Level::BEST, 1).unwrap();
    board.play(action, NOW, Mover::Bot).unwrap();
    assert_eq!((board.movers(), board.bot_to_move()), (vec![Seat(0)], None));
}

#[test]
fn there_is_no_undo_preview_or_plan() {
    let mut board = board(2, Some("1 2 11 12"));
    play(&mut board, Seat(0), "1");
    let line = vec![Branch { condition: vec!["12".into()], answer: vec!["2".into()] }];
    let previewed = board.preview(None, &["12".into()], Seat(0)).map(|_| ());
    for refused in [previewed, board.make_offer(Seat(0), OfferKind::Undo), board.plan(Seat(0), &[line])] {
        assert_eq!(refused.unwrap_err().name, "not_with_secrets");
    }
}

#[test]
fn a_move_that_ends_the_round_early_makes_a_new_position() {
    let mut board = board(3, Some("1 2 5 13 11 12"));
    let version = board.version;
    play(&mut board, Seat(1), "13");
    assert_eq!((board.version, board.movers().len()), (version.next(), 3));
}

#[test]
fn leaving_makes_a_new_position_only_if_it_ends_the_round() {
    let mut board = board(4, Some("1 2 3 4 5 6 7 8"));
    let version = board.version;
    board.leave(Seat(0), Cause::Resigned { seat: Seat(0) });
    play(&mut board, Seat(2), "5");
    play(&mut board, Seat(3), "7");
    assert_eq!((board.version, board.movers()), (version, vec![Seat(1)]));
    board.leave(Seat(1), Cause::Resigned { seat: Seat(1) });
    assert_eq!((board.version, board.movers()), (version.next(), vec![Seat(2), Seat(3)]));
}

#[test]
fn a_stall_ends_when_its_player_seals_a_move() {
    let mut board = board(3, Some("1 2 5 6 11 12"));
    board.stall(Seat(0), NOW, NOW);
    play(&mut board, Seat(2), "11");
    assert!(board.is_stalled(Seat(0)) && !board.is_stalled(Seat(1)));
    play(&mut board, Seat(0), "1");
    assert!(!board.is_stalled(Seat(0)));
}

#[test]
fn a_game_whose_secrets_are_out_is_not_reopened() {
    let mut board = board(2, Some("1 2 11 12"));
    board.leave(Seat(0), Cause::Resigned { seat: Seat(0) });
    assert!(board.reopen(NOW).unwrap_err().starts_with("its secrets were shown"));
    assert!(board.ending().is_some());
}

#[test]
fn a_table_that_was_stored_with_one_clock_loads() {
    let mut board = board(2, Some("1 2 11 12"));
    let mut stored = serde_json::to_value(&board.table).unwrap();
    stored["clock"]["turn"] = serde_json::json!({"seat": 0, "used": 5, "since": null, "reminded": 0});
    stored["stall"] =
        serde_json::json!({"seat": 0, "version": 0, "millis_before": 0, "since": 0, "opponents_told": true});
    stored["clock_held"] = true.into();
    board.table = serde_json::from_value(stored).unwrap();
    assert!(board.table.clock.is_paused(Seat(0)) && board.is_stalled(Seat(0)) && board.table.held.contains(&Seat(0)));
}
