//! Ladders, from joining to the operator's rulings.

use std::collections::HashMap;

use chrono::TimeDelta;

use super::harness::{Letter, TestClub};
use crate::{
    club::Ruling,
    domain::{board::BoardId, ladder::Place},
    games,
    rules::{Kind, Seat},
};

/// The Ataxx ladder, with a letter for each member to send commands in reply to.
struct Ladder {
    club: TestClub,
    keys: HashMap<String, Letter>,
}

fn ataxx() -> &'static Kind {
    games::find("ataxx").unwrap()
}

impl Ladder {
    /// Everyone joins by a fresh mail and a `yes`.
    async fn of(names: &str) -> Self {
        let (mut club, mut keys) = (TestClub::new().await, HashMap::new());
        for name in names.split(' ') {
            let confirm = club.ask(name, "ataxx ladder join", "confirm").await;
            let joined = club.answer(&confirm, "yes", "info").await.shows("Tournament", "ataxx ladder");
            keys.insert(name.into(), club.answer(&joined, "set style plain", "info").await);
        }
        Self { club, keys }
    }

    /// Forgets all earlier letters.
    async fn order(&mut self, who: &str, command: &str, event: &str) -> Letter {
        self.club.unread.clear();
        self.club.answer(&self.keys[who], command, event).await
    }

    async fn challenge(&mut self, who: &str, whom: &str) -> Letter {
        self.order(who, &format!("ataxx ladder challenge {whom}"), "turn").await
    }

    async fn refused(&mut self, who: &str, whom: &str, why: &str) {
        self.order(who, &format!("ataxx ladder challenge {whom}"), "refusal").await.says(why);
    }

    async fn resign(&mut self, who: &str, number: i64) -> Letter {
        self.order(who, &format!("ataxx resign {number}"), "game-over").await
    }

    async fn order_is(&self, expected: &str) {
        let rungs = self.club.server.store.read().await.unwrap().rungs(ataxx(), 1..=Place::MAX).await.unwrap();
        assert_eq!(rungs.iter().map(|rung| rung.handle.as_str()).collect::<Vec<_>>().join(" "), expected);
    }

    async fn board(&self, number: i64) -> BoardId {
        self.club.server.store.read().await.unwrap().board_numbered(ataxx(), number).await.unwrap().unwrap()
    }

    async fn reopen(&mut self, number: i64) {
        let id = self.board(number).await;
        self.club.server.transact(async |club| club.reopen(id).await).await.unwrap();
        self.club.work().await;
    }

    async fn adjudicate(&mut self, number: i64, ruling: Ruling) {
        let id = self.board(number).await;
        self.club.server.transact(async |club| club.adjudicate(id, ruling).await).await.unwrap();
        self.club.work().await;
    }

    async fn put_bot(&self, handle: &str, place: Place) {
        let placed = self.club.server.transact(async |club| {
            let bot = club.db.player_called(handle).await?.unwrap();
            club.place_on_ladder(&bot, ataxx(), place).await
        });
        placed.await.unwrap();
    }
}

#[tokio::test]
async fn a_winning_challenger_goes_just_above_the_loser() {
    let mut ladder = Ladder::of("alice bob carol dave").await;
    ladder.order("dave", "ataxx ladder", "info").await.says("2 bob - can be challenged").says("4 dave - you");
    let turn = ladder.order("dave", "ataxx ladder challenge Bob\nGood luck", "turn").await;
    let club = &mut ladder.club;
    let told = club.take("bob", "info").shows("Tournament", "ataxx ladder").says("Good luck");
    let told = told.says("dave, from place 4, challenges you for place 2").says("7 days for each move");
    club.answer(&told, "decline", "refusal").await;
    club.answer(&turn, "b6", "receipt").await;
    let turn = club.take("bob", "turn");
    let receipt = club.answer(&turn, "f6", "receipt").await;
    club.answer(&receipt, "undo", "refusal").await.says("No move can be taken back in a ladder game");
    ladder.resign("bob", 101).await.says("You are in place 3 of 4").says("New ratings");
    let won = ladder.club.take("dave", "game-over").says("You climb from place 4 to place 2");
    ladder.order_is("alice dave bob carol").await;
    ladder.club.answer(&won, "rematch", "receipt").await.shows("Tournament", "");

    ladder.challenge("carol", "alice").await;
    ladder.resign("carol", 103).await.says("changes no rating").omits("New ratings").shows("Result", "win alice");
    ladder.order("alice", "ataxx ladder join", "info").await.says("already");
    ladder.order("carol", "games", "info").await.says("place 4 on the Ataxx ladder");
    ladder.order_is("alice dave bob carol").await;
}

#[tokio::test]
async fn each_limit_on_challenges_is_explained() {
    let mut ladder = Ladder::of("alice bob carol dave erin").await;
    ladder.refused("bob", "bob", "yourself").await;
    ladder.refused("bob", "carol", "only challenge upwards").await;
    ladder.refused("bob", "bot1", "bot1 is not on the Ataxx ladder").await;
    ladder.refused("bob", "alcie", "\"alice\"").await;
    ladder.order("bob", "go ladder challenge alice", "refusal").await.says("go ladder join");
    ladder.order("bob", "ataxx ladder 6", "refusal").await.says("it has 5 players");
    ladder.club.ask("bob", "ataxx ladder climb", "refusal").await.says("ataxx ladder challenge WHO");
    ladder.club.ask("bob", "ladder challenge alice", "refusal").await.says("ataxx ladder");

    ladder.order("alice", "vacation 2", "info").await;
    ladder.refused("bob", "alice", "on vacation until Wed 6 Jan").await;
    ladder.order("alice", "vacation off\nblock bob\nataxx reject", "info").await;
    for challenger in ["bob", "carol", "dave"] {
        ladder.challenge(challenger, "alice").await;
    }
    ladder.refused("erin", "alice", "playing 3 challengers").await;
    ladder.refused("bob", "alice", "playing on board 101").await;
    ladder.resign("alice", 101).await;
    ladder.refused("alice", "bob", "from Mon 11 Jan").await;
    ladder.order("alice", "ataxx ladder", "info").await.says("bob - again from 11 Jan").says("plays you on board 102");
    for defender in ["bob", "carol", "dave"] {
        ladder.challenge("erin", defender).await;
    }
    ladder.refused("erin", "alice", "3 challenges in play").await;
    for number in 102..=106 {
        ladder.adjudicate(number, Ruling::Cancel).await;
    }
    ladder.challenge("erin", "bob").await;
    ladder.adjudicate(107, Ruling::Draw).await;
    ladder.order_is("bob alice carol dave erin").await;
    ladder.club.wait(TimeDelta::days(7)).await;
    ladder.challenge("alice", "bob").await;
}

#[tokio::test]
async fn a_long_ladder_is_shown_in_parts_and_its_top_is_out_of_reach() {
    let mut ladder = Ladder::of("alice").await;
    let filled = ladder.club.server.transact(async |club| {
        for number in (1..100).rev() {
            let player = club.player_for(&format!("rung-{number}@example.test").parse()?).await?;
            club.db.put_on_ladder(ataxx(), player.id, 1).await?;
        }
        Ok(())
    });
    filled.await.unwrap();
    let shown = ladder.order("alice", "ataxx ladder", "info").await.says("Places 60 to 99 are within your reach");
    shown.says("10 rung-10 - ... 60 rung-60 - can be challenged").says("ataxx ladder 11").omits("rung-89");
    ladder.club.ask("stranger", "ataxx ladder 41", "info").await.says("70 rung-70").says("ladder 71").omits("rung-40");
    ladder.refused("alice", "rung-59", "no higher than place 60").await;
    ladder.challenge("alice", "rung-60").await;
}

#[tokio::test]
async fn a_loss_on_time_takes_a_player_off_and_reopening_puts_all_back() {
    let mut ladder = Ladder::of("alice bob carol dave").await;
    let turn = ladder.challenge("dave", "bob").await;
    ladder.club.reply(&turn, "b6").await;
    ladder.club.wait(TimeDelta::days(6)).await;
    ladder.club.unread.clear();
    ladder.club.wait(TimeDelta::days(1)).await;
    ladder.club.take("bob", "game-over").says("takes you off the Ataxx ladder");
    ladder.club.take("dave", "game-over").says("place 2 of 3");
    ladder.order_is("alice dave carol").await;
    ladder.reopen(101).await;
    ladder.order_is("alice bob carol dave").await;
    ladder.refused("dave", "bob", "playing on board 101").await;

    ladder.adjudicate(101, Ruling::Win(Seat(0))).await;
    ladder.order_is("alice dave bob carol").await;
    ladder.challenge("dave", "alice").await;
    ladder.resign("alice", 102).await;
    ladder.reopen(101).await;
    ladder.order_is("dave alice bob carol").await;
}

#[tokio::test]
async fn leaving_dodges_no_loss_and_wins_no_place() {
    let mut ladder = Ladder::of("alice bob carol dave").await;
    ladder.challenge("dave", "bob").await;
    ladder.challenge("bob", "alice").await;
    ladder.order("bob", "ataxx ladder leave", "info").await.says("The 2 games that you began on it go on");
    ladder.order("bob", "ataxx ladder leave", "refusal").await;
    ladder.order("bob", "ataxx ladder join\nataxx ladder leave\nataxx ladder join", "info").await;
    ladder.resign("alice", 102).await;
    ladder.resign("bob", 101).await;
    ladder.order_is("alice dave carol bob").await;
}

#[tokio::test]
async fn whoever_leaves_the_club_loses_their_games_and_their_place() {
    for way_out in ["stop", "signoff", "ban"] {
        let mut ladder = Ladder::of("alice bob carol").await;
        ladder.challenge("carol", "alice").await;
        if way_out == "ban" {
            let banned = ladder.club.server.transact(async |club| {
                let alice = club.db.player_called("alice").await?.unwrap();
                club.set_banned(alice.id, true).await
            });
            banned.await.unwrap();
            ladder.club.work().await;
        } else {
            let confirm = ladder.order("alice", way_out, "confirm").await;
            ladder.club.reply(&confirm, "yes").await;
        }
        ladder.club.take("carol", "game-over").says("to place 1 of 2");
        ladder.order_is("carol bob").await;
    }
}

#[tokio::test]
async fn a_computer_player_defends_its_place() {
    let mut ladder = Ladder::of("alice").await;
    ladder.put_bot("bot1", 1).await;
    let turn = ladder.challenge("alice", "bot1").await.says("unrated");
    ladder.club.answer(&turn, "b6", "turn").await.shows("Plies", "2");
    ladder.adjudicate(101, Ruling::Win(Seat(0))).await;
    ladder.order_is("alice bot1").await;
}

#[tokio::test]
async fn a_password_proves_a_ladder_command_and_is_not_kept() {
    let mut club = TestClub::new().await;
    for name in ["alice", "bob"] {
        club.sign_up(name, "plum-tree").await;
        club.ask(name, &format!("chess ladder join {name} plum-tree"), "info").await.says("Welcome");
    }
    club.ask("bob", "chess ladder challenge alice plum-tree", "refusal").await.omits("plum-tree");
    club.ask("bob", "chess ladder challenge alice", "confirm").await;
    club.is_quiet();
    club.ask("bob", "chess ladder challenge alice -as=bob:plum-tree", "turn").await.shows("Board", "chess 101");
    assert!(!club.remembers("plum-tree"));
}

#[tokio::test]
async fn a_reply_to_the_ladder_is_about_the_ladder() {
    let mut ladder = Ladder::of("amy cal").await;
    let shown = ladder.order("cal", "ataxx ladder", "info").await;
    let club = &mut ladder.club;
    club.answer(&shown, "show", "info").await.shows("Tournament", "ataxx ladder");
    club.answer(&shown, "I want to play chess with amy", "confirm").await.shows("Board", "chess 101");
    club.answer(&shown, "challenge amy", "confirm").await.says("ataxx ladder challenge amy");
    let question = club.answer(&shown, "I challenge amy", "confirm").await;
    club.is_quiet();
    club.answer(&question, "yes", "turn").await.shows("Tournament", "ataxx ladder");
}
