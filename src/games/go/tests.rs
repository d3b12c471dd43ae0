use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use super::*;
use crate::{
    games::testing::{assert_counts, assert_ends, assert_recorded_games, played, records, refusal, start},
    rules::{Action, Game, Seat},
};

/// Black walls off columns A to C and White the rest, with a lone white stone on A3 inside Black's area.
const WALLS: &str = "c1, d1, c2, d2, c3, d3, c4, d4, c5, d5, b3, a3, b2, e2, b4, e4, pass, pass";

/// White's group at G9 can capture the two stones in its corner, but is then left with one eye. GNU Go says B+5.5, and
/// release 0.1.0 said W+20.5.
pub const ONE_EYE: &str = "f5 d4 d5 c5 f3 d6 e5 c3 f7 e2 d8 c7 f2 c8 e3 e8 f8 d2 e7 d7 e9 f1 g1 e1 h2 e6 f6 c9 d3 b2 e4 \
                           h8 c4 b4 d9 h6 h5 g5 g6 h7 d4 g4 h4 h3 g3 j5 j3 g9 f9 g8 j9 j6 j8 b5 pass j4 h3 g7 pass pass";

fn counting(then: &str) -> Game {
    played("go -size=5 -komi=0.5", &format!("{WALLS}, {then}"))
}

#[test]
fn move_counts() {
    assert_counts::<Go>("-small", &[82, 6643]);
}

#[test]
fn recorded_games() {
    assert_recorded_games("go");
}

#[test]
fn the_proposal_stands_once_both_accept() {
    assert!(counting("").prompt().unwrap().to_string().contains("With the string at A3 dead, Black wins by 4.5."));
    assert_eq!(counting("yes").to_move(), Some(Seat(1)));
    assert_ends(&counting("yes, Agree").status(), &[0], "15 points to 10.5");
}

#[test]
fn a_correction_needs_both_to_accept_again() {
    assert_eq!(counting("accept, alive A3, accept").to_move(), Some(Seat(1)));
    assert_ends(&counting("accept, alive A3, accept, accept").status(), &[1], "11.5 points to 8");
    assert_ends(&counting("dead d1, accept, accept").status(), &[0], "25 points to 0.5");
}

#[test]
fn resuming_gains_no_move_and_cannot_put_off_the_end() {
    assert_eq!([counting("resume").to_move(), counting("accept, resume").to_move()], [Some(Seat(0)); 2]);
    assert_ends(&counting("resume, pass, pass").status(), &[1], "11.5 points to 8");
    assert_eq!(counting("resume, a2, pass, pass").legal_moves(), ["accept", "resume"]);
}

#[test]
fn whole_komi_can_draw() {
    let game = played("go -size=5 -komi=5", &format!("{WALLS}, accept, accept"));
    assert_ends(&game.status(), &[], "15 points each");
}

#[test]
fn scoring_words_belong_to_scoring() {
    let (playing, scoring) = (start("go"), counting(""));
    assert!(!playing.is_notation("yes") && !playing.is_notation("accept"));
    assert_eq!(refusal(&playing, "dead d4"), "scoring begins only when both players have passed");
    assert_eq!(refusal(&scoring, "dead a1"), "there is no stone on a1");

    assert!(refusal(&scoring, "a1").starts_with("the game is being scored"));
    assert_eq!(scoring.read("Dead: D1, c1 and D1").unwrap().notation(), Some("dead c1 d1"));
}

#[test]
fn several_corrections_are_one_move() {
    let mut game = counting("");
    for text in ["dead d1, alive a3", "Alive: A3; dead: D1", "alive a3 and dead d1 dead d1"] {
        assert_eq!(game.read(text).unwrap().notation(), Some("dead d1, alive a3"), "{text}");
    }
    assert_eq!(refusal(&game, "dead d1, alive e4"), "the string at e4 cannot be both dead and alive");
    assert!(!game.is_notation("dead d1, alive") && !game.is_notation("dead or alive"));

    assert_eq!(game.combined(&["Dead D1", "alive a3", "dead e4"]).as_deref(), Some("dead e4 d1, alive a3"));
    for lines in [["dead d1", "accept"], ["dead d1", "a3"], ["dead d1", "alive d2"], ["dead d1", "dead a1"]] {
        assert_eq!(game.combined(&lines), None, "{lines:?}");
    }
    assert_eq!(start("go").combined(&["d4", "e5"]), None);

    ["dead d1, alive a3", "accept", "accept"].into_iter().for_each(|text| game.play(text).unwrap());
    assert_ends(&game.status(), &[0], "18 points to 1.5");
}

/// As GNU Go answers `fixed_handicap`.
#[test]
fn handicap_stones_stand_on_the_usual_points_and_white_starts() {
    for (options, points) in [
        ("-handicap=3", "d16 q16 d4"),
        ("-handicap=6", "d16 q16 d10 q10 d4 q4"),
        ("-medium -handicap=5", "d10 k10 g7 d4 k4"),
        ("-small -handicap=8", "c7 e7 g7 c5 g5 c3 e3 g3"),
    ] {
        let game = start(&format!("go {options}"));
        let stones = &game.rules::<Go>().unwrap().goban.stones;
        assert_eq!((stones.grid.names(stones.cells_of(Side::FIRST)).as_str(), game.to_move()), (points, Some(Seat(1))));
    }
    assert!(setup::handicap_stones(10, 5).is_err() && setup::handicap_stones(6, 2).is_err());
}

#[derive(serde::Deserialize)]
struct Scored {
    size: u8,
    moves: String,
    dead: String,
    score: String,
    /// Why GNU Go's score is not the one that our rules give.
    differs: Option<String>,
}

#[test]
fn counts_agree_with_gnu_go() {
    let mut disagreements = 0;
    for record in records::<Scored>("go-scores.jsonl") {
        let game = played(&format!("go -size={}", record.size), &record.moves);
        let stones = &game.rules::<Go>().unwrap().goban.stones;
        let dead = stones.grid.read_list(&record.dead).unwrap_or_default();
        let score = Count::by_area(stones, &dead, 7.5).sgf_result();
        assert_eq!(score == record.score, record.differs.is_none(), "{score} after {}", record.moves);
        let proposal = estimate::propose(stones);
        let agrees = |cell| proposal.dead.contains(&cell) == dead.contains(&cell);
        let is_right_or_unsure = |cell| agrees(cell) || proposal.doubtful.contains(&cell);
        assert!(stones.grid.cells().all(is_right_or_unsure), "{}", record.moves);
        disagreements += usize::from(!stones.grid.cells().all(agrees));
    }
    assert!(disagreements <= 1);
}

/// The dead stones on a 9 by 9 board whose upper part White and Black have split down the middle.
fn estimated(black: &str, white: &str) -> String {
    let mut stones = setup::handicap_stones(9, 0).unwrap();
    stones.place(&format!("f5 f6 f7 f8 f9 g7 h7 j7 f4 g4 h4 h3 h2 h1 {black}"), Side::FIRST);
    stones.place(&format!("e5 e6 e7 e8 e9 a7 b7 c7 d7 a4 b4 c4 d4 e4 {white}"), Side::SECOND);
    stones.grid.names(BTreeSet::from_iter(estimate::propose(&stones).dead))
}

#[test]
fn a_seki_lives_and_a_group_with_one_big_eye_dies() {
    assert_eq!(estimated("b3 c3 d3 e3 b2 c2 d2 b1 c1 d1", "a1 a2 a3 f3 g3 f2 g2 f1 g1"), "");
    assert_eq!(estimated("a2 b2 c2 d2 d1 f1 f2 f3", "a3 b3 c3 d3 e3 e2 e1 b1"), "a2 b2 c2 d2 d1");
    assert_eq!(estimated("a2 b2 c2 d2 d1 b1 f1 f2 f3", "a3 b3 c3 d3 e3 e2 e1"), "");
}

/// The first release's games hold only the answers to its estimate, so this digest may never change.
#[test]
fn the_estimate_of_unfinished_games_is_as_released() {
    let mut digest = Sha256::new();
    for record in records::<Scored>("go-scores.jsonl").iter().filter(|record| record.size == 9) {
        let opening: Vec<_> = record.moves.split([' ', ',']).filter(|mv| !["", "pass"].contains(mv)).take(24).collect();
        let game = played("go -size=9", &opening.join(", "));
        let stones = &game.rules::<Go>().unwrap().goban.stones;
        digest.update(stones.grid.names(BTreeSet::from_iter(first_estimate::dead_stones(stones))) + "\n");
    }
    assert_eq!(data_encoding::HEXLOWER.encode(&digest.finalize()[..8]), "bce9048b73c6f2e2");
}

#[test]
fn a_group_that_captures_its_way_to_one_eye_is_dead() {
    let game = played("go -small", &ONE_EYE.replace(' ', ","));
    assert!(game.prompt().unwrap().to_string().contains("Black wins by 5.5."));
}

/// A stored 9 by 9 game whose last move has this note.
fn restored(moves: &str, note: Option<&str>) -> Result<Game, MoveError> {
    let (mut game, moves) = (start("go -small"), Vec::from_iter(moves.split(' ')));
    for (index, &text) in moves.iter().enumerate() {
        game.restore(Action::Move(text.into()), note.filter(|_| index + 1 == moves.len()))?;
    }
    Ok(game)
}

#[test]
fn a_log_without_notes_is_counted_as_the_first_release_did() {
    let mut game = restored(ONE_EYE, None).unwrap();
    assert!(game.prompt().unwrap().to_string().contains("White wins by 20.5."));
    for text in ["accept", "accept"] {
        game.record(Action::Move(text.into())).unwrap();
    }
    assert_ends(&game.rewound(usize::MAX).status(), &[1], "54.5 points to 34");
}

#[test]
fn a_stored_proposal_stands_whatever_the_estimate_would_say() {
    let mut game = restored("c3 g7 c4 pass pass", Some("dead c3 c4, doubtful g7")).unwrap();
    let prompt = game.rewound(usize::MAX).prompt().unwrap().to_string();
    assert!(prompt.contains("White wins by 88.5. The server is unsure about the string at G7,"), "{prompt}");
    game.play("alive g7").unwrap();
    assert!(!game.prompt().unwrap().to_string().contains("unsure"));

    assert!(restored(ONE_EYE, Some("")).unwrap().prompt().unwrap().to_string().contains("With no stones dead"));
    for (moves, note) in [("c3 pass pass", "dead a1"), ("c3 pass pass", "c3"), ("c3 pass", "dead c3")] {
        assert!(restored(moves, Some(note)).is_err(), "{note} after {moves}");
    }
}

#[test]
fn only_a_pass_that_opens_a_count_has_a_note() {
    let mut game = start("go -size=5");
    for text in WALLS.split(", ").chain(["accept", "alive a3", "resume", "pass", "pass"]) {
        game.record(Action::Move(text.into())).unwrap();
    }
    let notes: Vec<_> = (0..game.log().len()).filter_map(|index| Some((index, game.note(index)?))).collect();
    assert_eq!(notes, [(17, "dead a3")]);
}

#[test]
#[ignore = "measures the figures in docs/performance.md"]
fn estimates_against_gnu_go() {
    let records = records::<Scored>("go-held-out.jsonl");
    let (mut winners, mut same, mut doubted, mut warned) = ([0; 2], [0; 2], 0, 0);
    for record in &records {
        let game = played(&format!("go -size={}", record.size), &record.moves);
        let go = game.rules::<Go>().unwrap();
        let truth = BTreeSet::from_iter(go.pieces().grid.read_list(&record.dead).unwrap_or_default());
        let proposal = estimate::propose(go.pieces());
        for (index, dead) in [&first_estimate::dead_stones(go.pieces()), &proposal.dead].into_iter().enumerate() {
            winners[index] +=
                usize::from((go.lead_without(dead) > 0.0) == (go.lead_without(&Vec::from_iter(truth.clone())) > 0.0));
            same[index] += usize::from(truth == dead.iter().copied().collect());
        }
        doubted += usize::from(!proposal.doubtful.is_empty());
        warned +=
            usize::from(proposal.doubtful.iter().any(|cell| truth.contains(cell) != proposal.dead.contains(cell)));
    }
    println!("{} games; at first and now, the same winner in {winners:?} and dead stones in {same:?}", records.len());
    println!("a doubt in {doubted}, and about a string that GNU Go judges otherwise in {warned}");
    assert!(winners[1] >= winners[0] && same[1] >= same[0]);
}

#[test]
fn a_handicap_lowers_the_komi_unless_one_is_given_or_stored() {
    let komi = |game: Game| game.rules::<Go>().unwrap().komi;
    let setups = ["go", "go -handicap=1", "go -handicap=4", "go -komi=7.5 -handicap=4"];
    assert_eq!(setups.map(|setup| komi(start(setup))), [7.5, 0.5, 0.5, 7.5]);

    let stored: Options = serde_json::from_str(r#"{"handicap":"4","komi":"7.5","size":"19"}"#).unwrap();
    assert_eq!(stored.words(Go::ABOUT.options), ["-handicap=4", "-komi=7.5"]);
    assert_eq!(komi(start("go").kind().start(2, &stored).unwrap()), 7.5);
}

#[test]
fn a_size_may_be_written_as_a_square() {
    assert_eq!(start("go -size=9X9").options(), start("go -small").options());
    assert_eq!(start("go -large").options(), start("go").options());
    assert!(Options::resolve(Go::ABOUT.options, &["-size=9x13"], &mut rand::rng()).is_err());
}

#[test]
fn japanese_counts_agree_with_gnu_go() {
    for record in records::<Scored>("go-japanese.jsonl") {
        let game = played(&format!("go -size={} -rules=japanese", record.size), &record.moves);
        let go = game.rules::<Go>().unwrap();
        let dead = go.pieces().grid.read_list(&record.dead).unwrap_or_default();
        let score = go.count_without(&dead).sgf_result();
        assert_eq!(score == record.score, record.differs.is_none(), "{score} after {}", record.moves);
    }
}

#[test]
fn under_japanese_rules_it_costs_nothing_to_prove_stones_dead() {
    let ended =
        |then: &str| played("go -size=5 -rules=japanese -komi=0.5", &format!("{WALLS}, {then}, accept, accept"));
    assert_ends(&ended("").status(), &[0], "8 points to 3.5");
    assert_ends(&ended("resume, a2, pass, a4, pass, pass").status(), &[0], "8 points to 3.5");
}

#[test]
fn under_japanese_rules_eyes_in_a_seki_are_no_territory() {
    // Black has an eye on A1 and White on E1, and they share C1.
    let mut stones = setup::handicap_stones(5, 0).unwrap();
    stones.place("b1 a2 b2 c2 a3 b3 c3 a4 b4 c4 a5 b5 c5", Side::FIRST);
    stones.place("d1 d2 e2 d3 e3 d4 e4 d5 e5", Side::SECOND);
    assert!(Count::by_territory(&stones, &[], [0; 2], 0.0).marks.is_empty());
    assert_eq!(Count::by_area(&stones, &[], 0.0).marks.len(), 2);
}
