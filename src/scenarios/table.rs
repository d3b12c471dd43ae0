//! Moves, offers and plans.

use super::harness::TestClub;

#[tokio::test]
async fn a_newcomer_plays_a_whole_game_by_replying() {
    let mut club = TestClub::new().await;
    let (_, mut turn) = club.invite("atarigo", "f9").await;
    for (typed, next) in [("f1", "alice"), ("F6.", "bob"), ("play f7", "alice"), ("j1", "bob"), ("f8!", "alice")] {
        club.answer(&turn, typed, "receipt").await;
        turn = club.take(next, "turn");
    }
    club.answer(&turn, "g5", "game-over")
        .await
        .shows("Result", "win alice")
        .shows("To-Move", "")
        .says("alice 1662 (+162)");
    club.take("bob", "game-over").shows("Plies", "7");
    club.is_quiet();
}

#[tokio::test]
async fn nothing_unclear_is_played_or_relayed() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    for typed in [
        "a6\nb7",
        "a6 or b7?",
        "not a6",
        "a6\nresign",
        "a6\nbob@example.test\nresign",
        "a6\nbob@example.test\nif g6 then b7",
        "a6\nundo",
        "a6\ndecline",
        "resing",
        "Sf3",
        "c5 a7 b7 g1",
        "a6#4",
        "",
    ] {
        club.answer(&turn, typed, "refusal").await.shows("Plies", "2");
        club.is_quiet();
    }
}

#[tokio::test]
async fn banter_beside_a_move_is_a_comment() {
    for banter in [
        "No!",
        "Stop!",
        "Help!",
        "delete that one",
        "block that",
        "message me later",
        "if only",
        "go away",
        "Go!",
        "Go slow my friend",
        "Chess game tomorrow night?",
        "Go challenge someone else",
        "b7 next time",
    ] {
        let mut club = TestClub::new().await;
        let (turn, _) = club.under_way("").await;
        club.answer(&turn, &format!("{banter}\na6\na7-a6"), "receipt").await;
        club.take("bob", "turn").shows("Last-Move", "a6").says(banter);
    }
}

#[tokio::test]
async fn a_comment_is_relayed_beside_a_query_and_an_outburst_cancels_nothing() {
    let mut club = TestClub::new().await;
    let (receipt, invitation) = club.invite("ataxx", "b6").await;
    club.answer(&receipt, "No!", "refusal").await.shows("Result", "");
    let receipt = club.answer(&invitation, "f6", "receipt").await;
    club.take("alice", "turn");
    for typed in ["show\nBack soon", "vacation 2\nBack soon", "Yes!\nBack soon"] {
        club.answer(&receipt, typed, "receipt").await;
        club.take("alice", "chat").says("Back soon");
    }
}

#[tokio::test]
async fn an_offer_can_be_accepted_in_a_new_mail() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, "draw", "receipt").await;
    club.take("bob", "info");
    let confirm = club.ask("bob", "ataxx move 101 accept", "confirm").await;
    club.answer(&confirm, "yes", "game-over").await.shows("Result", "draw");
}

#[tokio::test]
async fn a_square_in_a_comment_is_asked_about_only_on_ones_own_turn() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("").await;
    club.answer(&receipt, "b6 was clever", "receipt").await;
    club.take("alice", "chat").says("b6 was clever");
    let asked = club.answer(&turn, "maybe a6", "confirm").await;
    club.answer(&asked, "yes", "receipt").await.shows("Last-Move", "a6");
    club.take("bob", "turn").says("maybe a6");
}

#[tokio::test]
async fn accepting_in_words_starts_play_and_can_stand_beside_a_move() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("ataxx", "b6").await;
    let mut other = club.copy().await;
    club.answer(&invitation, "accept", "turn").await;
    club.take("alice", "info").says("bob accepted");
    other.answer(&invitation, "accept\nf6", "receipt").await.omits("nothing was done");
    other.take("alice", "turn");
}

#[tokio::test]
async fn a_move_and_an_offer_reach_the_opponent_as_one_mail() {
    let mut club = TestClub::new().await;
    let (turn, earlier) = club.under_way("").await;
    club.answer(&turn, "draw\na6", "receipt").await;
    let offer = club.take("bob", "turn").says("alice offers a draw");
    club.is_quiet();
    club.answer(&earlier, "yes", "refusal").await.shows("Result", "");
    club.answer(&offer, "g6\naccept", "refusal").await.shows("Plies", "3");
    club.answer(&offer, "accept", "game-over").await.shows("Result", "draw");
}

#[tokio::test]
async fn a_declined_offer_cannot_be_repeated_until_the_next_move() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, "draw", "receipt").await;
    let offer = club.take("bob", "info");
    club.answer(&offer, "no", "receipt").await;
    club.take("alice", "info").says("bob declined the draw");
    club.answer(&turn, "draw", "refusal").await;
    club.is_quiet();
}

#[tokio::test]
async fn an_undo_clears_plans_and_outdates_every_mail() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("").await;
    club.answer(&receipt, "if a6 then g6", "receipt").await;
    club.answer(&turn, "undo", "receipt").await;
    let offer = club.take("bob", "info");
    club.answer(&offer, "yes", "receipt").await.shows("Plies", "0").omits("Your plans");
    let again = club.take("alice", "turn");
    club.answer(&turn, "a6", "refusal").await;
    club.answer(&again, "a6", "receipt").await.shows("Plies", "1");
}

#[tokio::test]
async fn plans_follow_a_move_in_the_same_mail_and_stay_private() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, "if g6 then a5\na6\nif g6 then a5 if g5 then a4\nqueue b7", "receipt")
        .await
        .says("if g6 then a5 if g5 then a4");
    let mut turn = club.take("bob", "turn").omits("if g6");
    for (typed, answer) in [("g6", "a5"), ("g5", "a4")] {
        turn = club.answer(&turn, typed, "turn").await.shows("Last-Move", answer);
        club.take("alice", "receipt");
    }
    club.answer(&turn, "g4", "receipt").await;
    club.take("alice", "turn");
}

#[tokio::test]
async fn a_broken_plan_is_refused_and_never_relayed() {
    let mut club = TestClub::new().await;
    let (_, receipt) = club.under_way("").await;
    for plan in [
        "if a6 then",
        "if a6 then d3",
        "if a6 then g6\nif a6 then e6",
        "if a6 g6 then g5",
        "if a6 then I take g6",
        "if a6, g6",
        "if a6: g6",
        "if you must then g6",
        "Conditional: a6 g6",
        "queue accept",
    ] {
        club.answer(&receipt, plan, "refusal").await;
        club.is_quiet();
    }
}

#[tokio::test]
async fn a_queued_move_that_has_become_illegal_is_reported() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("").await;
    club.answer(&receipt, "queue d6", "receipt").await;
    club.answer(&turn, "b6d6", "receipt").await;
    club.take("bob", "turn").says("Your queued move, d6, could not be played");
}

#[tokio::test]
async fn a_move_cannot_answer_an_earlier_position_that_was_shown() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    let earlier = club.answer(&turn, "show #0", "info").await;
    club.answer(&earlier, "a6", "refusal").await;
    let preview = club.answer(&turn, "preview a6 g6", "info").await;
    club.answer(&preview, "a6", "receipt").await.shows("Plies", "3");
}

#[tokio::test]
async fn a_swap_exchanges_the_sides() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("hex", "f6").await;
    club.answer(&invitation, "swap", "receipt").await;
    let turn = club.take("alice", "turn").shows("Last-Move", "swap").shows("Plies", "2");
    club.answer(&turn, "swap", "refusal").await;
    club.answer(&turn, "resign", "game-over").await.shows("Result", "win bob");
}

#[tokio::test]
async fn two_requests_for_a_rematch_make_one_board() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("-layout=x5o/7/7/3-3/7/7/o5x").await;
    let over = [club.answer(&turn, "resign", "game-over").await, club.take("bob", "game-over")];
    club.answer(&over[0], "rematch", "receipt").await;
    club.take("bob", "invitation").says("-layout=");
    club.answer(&over[1], "rematch", "turn").await.shows("Board", "ataxx 102");
}

#[tokio::test]
async fn dice_are_never_shown_early_or_thrown_again() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("backgammon", "yes").await;
    assert_eq!(invitation.fact("To-Move"), "");
    club.reply(&invitation, "accept").await;
    let turn = club.unread.iter().find(|letter| letter.fact("Event") == "turn").unwrap().clone();
    club.unread.clear();
    let play = turn.text.split('"').nth(1).unwrap();
    club.answer(&turn, &format!("preview {} 24/23", play.replace(' ', ",")), "refusal")
        .await
        .says("dice would be thrown");
    // The move stands, though the plan after it fails: else a player could have the next roll thrown until it suits.
    let receipt = club.answer(&turn, &format!("{play}\nif 24/1 then 24/1"), "receipt").await.shows("Plies", "1");
    club.answer(&receipt, "undo", "refusal").await.says("a roll is never taken back");
}

#[tokio::test]
async fn go_ends_when_both_accept_the_count() {
    let mut club = TestClub::new().await;
    let (_, mut turn) = club.invite("go -size=9", "e5").await;
    for typed in ["pass", "pass", "accept"] {
        club.answer(&turn, typed, "receipt").await;
        turn = club.unread.pop().unwrap().shows("Event", "turn");
    }
    club.answer(&turn, "yes", "game-over").await.shows("Result", "win alice");
}

#[tokio::test]
async fn a_move_against_a_bot_is_answered_by_one_mail_with_both_moves() {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", "ataxx challenge bot1", "confirm").await;
    let turn = club.answer(&confirm, "b6", "turn").await.shows("Plies", "2").says("You played b6. bot1 played");
    club.is_quiet();
    let turn = club.answer(&turn, "undo", "turn").await.shows("Plies", "0");
    club.answer(&turn, "resign", "game-over").await.shows("Result", "win bot1").omits("ratings");
}

#[tokio::test]
async fn a_bot_picks_up_after_a_restart() {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", "connect4 challenge bot1 alice", "confirm").await;
    let raw = club.wire(confirm.reply("yes"));
    club.server.receive(&raw, raw.len()).await.unwrap();
    club.server.process().await.unwrap();
    let mut club = club.restarted(chrono::TimeDelta::hours(1)).await;
    club.work().await;
    club.take("alice", "turn").shows("Plies", "1");
    club.is_quiet();
}

#[tokio::test]
async fn a_games_own_question_is_never_mixed_up_with_an_offer_or_with_talk() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("go -size=9", "e5").await;
    club.answer(&invitation, "pass", "receipt").await;
    let turn = club.take("alice", "turn");
    club.answer(&turn, "pass\ndraw", "receipt").await.says("no offer was made");
    let count = club.take("bob", "turn").says("alice chose to pass").omits("such as");
    club.answer(&count, "No.", "refusal").await.shows("Plies", "3");
    club.answer(&count, "accept", "receipt").await.shows("Result", "");
}

#[tokio::test]
async fn polite_answers_count_and_other_talk_is_told_that_it_did_not() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("ataxx", "b6").await;
    club.answer(&invitation, "Sounds fun", "receipt").await.says("did not count as an answer");
    club.copy().await.answer(&invitation, "No, thanks.", "game-over").await;
    let turn = club.answer(&invitation, "Yes please!", "turn").await;
    club.answer(&turn, "I ought to resign", "receipt").await.says("on a line by itself").shows("Result", "");
}

#[tokio::test]
async fn a_note_sent_with_a_challenge_waits_for_its_proof() {
    let mut club = TestClub::new().await;
    club.mail_with("alice", "hex challenge Bob Smith <bob@example.test>", "It is Alice from work").await;
    let confirm = club.take("alice", "confirm").omits("from work");
    club.answer(&confirm, "c3", "receipt").await;
    club.take("bob", "invitation").says("It is Alice from work");
}

#[tokio::test]
async fn a_move_in_the_subject_survives_an_outburst_and_takes_a_plan_with_it() {
    let mut club = TestClub::new().await;
    club.sign_up("alice", "plum-tree").await;
    club.under_way("").await;
    club.mail_with("alice", "Re: Ataxx Board 101 alice plum-tree a6", "No!\nThat hurt").await;
    let turn = club.take("bob", "turn").says("That hurt");
    club.reply(&turn, "g6").await;
    club.unread.clear();
    club.mail_with("alice", "ataxx move 101 alice plum-tree a5", "if g5 then a4").await;
    club.take("alice", "receipt").says("Your plans");
    club.take("bob", "turn").omits("then a4");
}

#[tokio::test]
async fn one_reply_can_move_on_two_boards_and_plan_without_receipts() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, "set receipts off\nataxx challenge bob", "receipt").await;
    club.unread.clear();
    club.answer(&turn, "a6\nataxx move 102 a6\nmessage bob", "refusal").await;
    club.answer(&turn, "a6\nif g6 then a5", "receipt").await.says("Your plans");
    club.take("bob", "turn");
    club.reply(&turn, "show\nataxx move 102 a6").await;
    club.take("bob", "turn").shows("Board", "ataxx 102");
}

#[tokio::test]
async fn whatever_goes_with_a_move_against_a_bot_waits_for_the_one_mail() {
    for (typed, plies, news) in [("b6\ndraw", "2", "bot1 declined the draw"), ("b6\nqueue a6", "4", "You played a6")] {
        let mut club = TestClub::new().await;
        let confirm = club.ask("alice", "ataxx challenge bot1", "confirm").await;
        club.answer(&confirm, typed, "turn").await.shows("Plies", plies).says(news);
        club.is_quiet();
    }
}

#[tokio::test]
async fn a_queued_move_keeps_to_the_ply_that_it_names() {
    for (typed, event) in [("queue g6#4", "turn"), ("queue g6#9", "receipt")] {
        let mut club = TestClub::new().await;
        let (turn, receipt) = club.under_way("").await;
        club.answer(&receipt, typed, "receipt").await;
        club.answer(&turn, "a6", event).await;
    }
}

#[tokio::test]
async fn an_invitation_can_be_answered_with_rematch_or_too_late() {
    let mut club = TestClub::new().await;
    let (receipt, invitation) = club.invite("ataxx -private", "b6").await;
    club.copy().await.answer(&invitation, "rematch", "turn").await;
    club.answer(&receipt, "resign", "game-over").await;
    club.answer(&invitation, "f6", "refusal").await.says("was cancelled");
}

#[tokio::test]
async fn retyping_a_line_of_our_letter_is_not_quoting_it() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("").await;
    let plans = club.answer(&receipt, "if a6 then g6", "receipt").await;
    club.answer(&plans, "if none\nif b7 then f7\nif a6 then g6\nif a5 then e5", "receipt")
        .await
        .says("if a6 then g6")
        .says("if a5 then e5");
    let help = club.answer(&turn, "help tutorial", "info").await.says("\"ataxx challenge friend@example.org\"");
    club.answer(&help, "ataxx challenge friend@example.org", "receipt").await;
}

#[tokio::test]
async fn the_words_of_correspondence_players_are_understood() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("go", "d4").await;
    club.answer(&invitation, "q16\nI offer a draw\nif any then q4", "receipt").await;
    let turn = club.take("alice", "turn").says("offers a draw").omits("any then");
    let asked = club.answer(&turn, "I pass", "confirm").await;
    club.answer(&asked, "yes", "turn").await.shows("Last-Move", "q4");
}
