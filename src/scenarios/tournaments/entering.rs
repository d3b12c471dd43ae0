//! Opening a tournament, inviting people to it, and joining.

use chrono::TimeDelta;

use super::Office;
use crate::domain::{competition, help, limits, tournament::State};

#[tokio::test]
async fn newcomers_join_by_reply_and_play_by_reply() {
    let mut office = Office::of("ann").await;
    let line = "connect4 tournament cup ben@example.test cat@example.test dan@example.test -places=3 -private";
    office.order("ann", &format!("{line}\nFor the mug!"), "info").await.says("on its way to ben@example.test, cat@");
    let [ben, cat, dan] = ["ben", "cat", "dan"].map(|who| office.take(who, "invitation").shows("Tournament", "cup"));
    insta::assert_snapshot!("invitation", ben.text.replace(ben.key(), "KEY"));
    office.answer(&ben, "Join", "info").await.says("now has 1 player");
    let puzzled = office.answer(&cat, "what a grand idea", "refusal").await;
    office.answer(&puzzled, "ok", "info").await.says("now has 2 players");
    let asked = office.answer(&dan, "Count me in, if I have time", "confirm").await;
    office.reply(&asked, "yes").await;

    office.take("ann", "info").says("has begun, with 3 players");
    let list = office.find("ben", "You have 2 games");
    insta::assert_snapshot!("round", list.text.replace(list.key(), "KEY"));
    let turn = office.take("ben", "turn").shows("Tournament", "cup");
    let receipt = office.answer(&turn, "4", "receipt").await;
    office.answer(&receipt, "undo", "refusal").await;
    office.answer(&ben, "no", "refusal").await.says("tournament cup leave");
    assert_eq!(office.open_games().await.len(), 3);
}

#[tokio::test]
async fn a_reply_to_a_tournament_is_about_that_tournament() {
    let mut office = Office::of("ann").await;
    let line = "connect4 tournament cup ben@example.test cat@example.test a4@example.test eve@example.test";
    let opened = office.order("ann", line, "info").await.says("a4@example.test is called player");
    let [ben, cat, a4, eve] = ["ben", "cat", "a4", "eve"].map(|who| office.take(who, "invitation"));
    let shown = office.answer(&ben, "who else is playing?", "info").await.says("Nobody has joined");
    let joined = office.answer(&shown, "Count me in!", "info").await.says("now has 1 player");
    office.answer(&joined, "who is playing?", "info").await.says("Its players are ben.");
    office.answer(&cat, "Sorry, I'd love to", "confirm").await;
    office.answer(&cat, "Yes please, sounds fun", "info").await.says("now has 2 players");
    office.answer(&a4, "I'm in", "info").await.says("now has 3 players");
    office.answer(&eve, "decline", "info").await;
    office.answer(&opened, "ok thanks", "info").await.omits("have joined").says("declined or left: eve");
    let joined = office.answer(&opened, "I want to play too", "info").await.says("now has 4 players");
    office.answer(&joined, "join", "info").await.says("already in");
    office.answer(&joined, "who's in?", "info").await.says("and ann");
    office.answer(&joined, "cancel", "confirm").await;
    let question = office.answer(&joined, "start", "confirm").await.says("tournament cup start");
    office.is_quiet();
    office.reply(&question, "yes").await;
    assert_eq!(office.find("ann", "has begun").text.matches("at any time").count(), 1);
}

#[tokio::test]
async fn a_long_list_of_guests_goes_on_in_the_body_and_nobody_reads_it() {
    let mut office = Office::of("ann ben").await;
    let body = "Come and play, see example.org.\n\nBen B <ben@example.test>, \"Cat C\"\n<cat@example.test>;\n\
                dan@example.test\neve@example.test\n\nAnn\nann@work.test";
    office.mail_with("ann", "connect4 tournament cup", body).await;
    let confirm = office.take("ann", "confirm");
    office.is_quiet();
    office.answer(&confirm, "yes", "info").await.says("did not go to the newcomers");
    office.take("ben", "invitation").says("Come and play").omits("cat@");
    for newcomer in ["cat", "dan", "eve"] {
        office.take(newcomer, "invitation").omits("Come and play");
    }
    office.is_quiet();
}

#[tokio::test]
async fn one_mail_can_open_join_and_start() {
    let mut office = Office::of("ann").await;
    office.mail_with("ann", "connect4 tournament cup bot1", "tournament cup join\ntournament cup start").await;
    let confirm = office.take("ann", "confirm");
    office.answer(&confirm, "yes", "info").await.says("have joined");
    assert_eq!(office.state().await, State::Playing);
}

#[tokio::test]
async fn a_whole_office_is_read_and_a_list_that_would_be_cut_short_is_refused() {
    let mut office = Office::of("ann").await;
    office.server.config.limits.invitations_per_player_per_day = 0;
    let guests: Vec<_> = (0..=256).map(|at| format!("Guest Number <guest{at}@example.test>")).collect();
    let in_rows = |guests: &[String]| guests.chunks(2).map(|row| row.join(", ")).collect::<Vec<_>>().join(",\n");
    for (list, words) in
        [(guests.join(", "), "too long"), (guests.join("\n"), "too long"), (in_rows(&guests), "256 people")]
    {
        office.mail_with("ann", "connect4 tournament cup", &list).await;
        office.take("ann", "refusal").says(words);
    }
    office.mail_with("ann", "connect4 tournament cup", &in_rows(&guests[..256])).await;
    let confirm = office.take("ann", "confirm");
    office
        .answer(&confirm, "yes", "info")
        .await
        .says("used up: guest0@example.test,")
        .says("and guest255@example.test.");
}

#[tokio::test]
async fn invitations_are_limited_and_the_answer_says_who_was_left_out() {
    let mut office = Office::of("ann ben cat").await;
    office.server.config.limits.invitations_per_player_per_day = 1;
    office.tell("cat", "block ann").await;
    let answer =
        office.order("ann", "connect4 tournament cup ben cat x1@example.test x2@example.test bot1", "info").await;
    let answer = answer.says("on its way to ben and x1@example.test.").says("You have entered bot1");
    answer.says("cannot be invited at present: cat.").says("used up: x2@example.test.");
    assert_eq!(office.unread.len(), 2);
    assert_eq!(office.table().await, ["1 bot1 0"]);

    // Neither asking again nor a new tournament makes for more mail.
    office.order("ann", "tournament cup invite ben x1@example.test", "info").await.says("Not asked again");
    office.is_quiet();
    office.order("ann", "connect4 tournament plate x2@example.test", "info").await.says("used up");
    office.is_quiet();

    let ann = office.server.store.read().await.unwrap().player_called("ann").await.unwrap().unwrap();
    office.server.transact(async |club| club.db.set_trust(ann.id, Some(50)).await).await.unwrap();
    office.order("ann", "tournament cup invite x2@example.test", "info").await;
    office.take("x2", "invitation");

    office.order("ann", "tournament cup cancel", "info").await.says("You cancelled");
    office.is_quiet();
    let mut db = office.server.store.read().await.unwrap();
    assert!(db.player_at(&"x1@example.test".parse().unwrap()).await.unwrap().is_none());
}

#[tokio::test]
async fn an_invitation_to_a_league_lasts_its_thirty_days_though_a_season_ends() {
    let mut office = Office::of("ann ben").await;
    office.tell("ann", "connect4 tournament cup ben -format=league -private -clock=none").await;
    for (who, verb) in [("ann", "join"), ("ben", "join"), ("ann", "start")] {
        office.tell(who, &format!("tournament cup {verb}")).await;
    }
    office.tell("ann", "tournament cup invite cat@example.test dan@example.test").await;
    let invitation = office.take("cat", "invitation");
    office.get_going(101).await;
    office.beats("ann", "ben").await;
    assert_eq!(office.cup().await.season, 2);
    office.answer(&invitation, "accept", "info").await.says("have joined");

    office.wait(TimeDelta::days(29)).await;
    let key = office.order("ben", "games", "info").await;
    office.get_going(102).await;
    office.wait(TimeDelta::days(2)).await;
    office.reply(&key, "connect4 resign 102").await;
    assert_eq!(office.cup().await.season, 3);
    let mut db = office.server.store.read().await.unwrap();
    assert!(db.player_at(&"dan@example.test".parse().unwrap()).await.unwrap().is_none());
}

#[tokio::test]
async fn a_private_tournament_is_for_its_guests_and_only_its_organiser_runs_it() {
    let mut office = Office::of("ann ben cat").await;
    office.tell("ann", "connect4 tournament cup ben -private").await;
    let invitation = office.take("ben", "invitation");
    for line in ["tournament cup", "tournament cup join", "tournament cup export"] {
        office.order("cat", line, "refusal").await.says("is private");
    }
    office.order("cat", "tournaments", "info").await.omits("cup ");
    office.order("cat", "tournament cuo", "refusal").await.omits("nearest");
    office.order("ben", "tournaments", "info").await.says("open, you are invited");
    for verb in ["start", "cancel", "invite cat", "remove ben", "say\nHello"] {
        office.order("ben", &format!("tournament cup {verb}"), "refusal").await.says("Only ann");
    }
    office.answer(&invitation, "decline", "info").await.says("declined");
    office.order("ben", "tournament join cup", "info").await.says("have joined");
    office.order("ann", "tournament cup say\nBring cake.", "info").await.says("sent to 1 player");
    office.take("ben", "chat").says("Bring cake.").shows("Tournament", "cup");
    office.order("ann", "tournament cup remove ben", "info").await;
    office.take("ben", "info").says("You have been removed");
    office.answer(&invitation, "accept", "refusal").await;
}

#[tokio::test]
async fn bad_input_is_refused_with_the_right_form() {
    let mut office = Office::of("ann").await;
    office.tell("ann", "connect4 tournament cup").await;
    for (line, words) in [
        ("connect4 tournament", "connect4 tournament NAME [WHO...] [OPTIONS]"),
        ("connect4 tournament ben@example.test", "needs a name of one word"),
        ("connect4 tournament =1+1", "needs a name of one word"),
        ("chess tournament CUP", "already a tournament called cup"),
        ("connect4 tournament x -format=swis", "The nearest is \"swiss\""),
        ("connect4 tournament x -plaecs=4", "The nearest is \"-places\""),
        ("connect4 tournament x -places=13", "from 2 to 12 places"),
        ("connect4 tournament x -format=league -places=257", "from 2 to 256 places"),
        ("connect4 tournament x -format=swiss -rounds=0", "from 1 to 20 rounds"),
        ("connect4 tournament x -rounds=3", "Only a Swiss"),
        ("connect4 tournament x -format=knockout -double", "Only a round robin"),
        ("connect4 tournament x -begins=2027-01-04", "That time has passed"),
        ("connect4 tournament x -begins=soon", "-begins=2027-01-18"),
        ("connect4 tournament x -begins=+262142-12-31", "within 365 days"),
        ("boogers tournament x -players=3", "for two players"),
        ("connect4 tournament x nobody-here", "no player called"),
        ("tournament cup dance", "tournament NAME start"),
        ("tournament cup remove", "remove WHO"),
        ("tournament cup invite", "invite WHO"),
        ("tournament cup say", "no words to pass on"),
        ("tournament cup start", "needs 2 players"),
        ("tournament cup leave", "not in the tournament"),
        ("tournament cup export", "has no games"),
        ("tournament cup show 2", "has had 1 season"),
        ("tournament cupp join", "The nearest is \"cup\""),
    ] {
        office.order("ann", line, "refusal").await.says(words);
        office.is_quiet();
    }
    office.order("ann", "hex tournament two", "info").await;
    office.order("ann", "hex tournament three", "info").await;
    office.order("ann", "hex tournament four", "refusal").await.says("3 tournaments at once");
}

#[tokio::test]
async fn a_password_typed_from_habit_is_neither_repeated_nor_kept() {
    let mut office = Office::of("ben").await;
    office.sign_up("ann", "plum-tree").await;
    office.ask("ann", "connect4 tournament ann plum-tree cup", "refusal").await.omits("plum-tree");
    office.ask("ann", "connect4 tournament cup -as=ann:plum-tree", "info").await;
    office.ask("ann", "tournament cup join ann plum-tree", "info").await.says("have joined");
    office.server.store.scrub().await.unwrap();
    assert!(!office.remembers("plum-tree"));
}

#[tokio::test]
async fn it_begins_at_its_time_or_is_cancelled_and_says_so() {
    let mut office = Office::of("ann ben").await;
    office.tell("ann", "set timezone Europe/Berlin").await;
    office.order("ann", "connect4 tournament cup -begins=2027-01-05T18:00", "info").await.says("Tue 5 Jan 18:00 CET");
    for line in ["hex tournament plate -begins=2d", "hex tournament someday", "tournament cup join"] {
        office.tell("ann", line).await;
    }
    office.tell("ben", "tournament plate join").await;
    office.order("ben", "tournament cup join", "info").await.says("Tue 5 Jan 17:00 UTC");
    office.wait(TimeDelta::hours(32) - TimeDelta::seconds(1)).await;
    office.is_quiet();
    office.wait(TimeDelta::seconds(1)).await;
    assert_eq!((office.state().await, office.unread.len()), (State::Playing, 2));

    office.wait(TimeDelta::days(1)).await;
    for who in ["ann", "ben"] {
        office.find(who, "plate is cancelled").says("only 1 had joined");
    }
    office.wait(TimeDelta::days(58)).await;
    office.find("ann", "someday is cancelled");
}

#[tokio::test]
async fn talk_of_a_tournament_is_talk_and_a_player_of_that_name_plays_on() {
    let mut office = Office::of("ann ben").await;
    office.tell("ann", "connect4 tournament cup").await;
    let mut db = office.server.store.write().await.unwrap();
    let mut ben = db.player_called("ben").await.unwrap().unwrap();
    ben.handle = "tournament".into();
    db.save_player(&ben).await.unwrap();
    db.commit().await.unwrap();

    let board = office.order("ann", "connect4 challenge tournament", "receipt").await;
    let receipt = office.answer(&board, "4\nTournament over!\nTournament nerves, I think", "receipt").await;
    office.find("ben", "Tournament over!").says("Tournament nerves");
    office.answer(&receipt, "tournament cup", "info").await.says("is open");
    office.order("ann", "message tournament\nHello", "info").await;
    office.order("ann", "tournament cup invite tournament", "info").await;
    let invitation = office.take("ben", "invitation");
    office.answer(&invitation, "accept", "info").await.shows("Player", "tournament");
}

#[test]
fn the_stated_limits_are_the_real_ones() {
    let rows = help::page("tournaments").unwrap().split("| What | Most |").nth(1).unwrap().lines();
    let stated: Vec<usize> = rows.filter_map(|row| row.split('|').nth(2)?.trim().parse().ok()).collect();
    let real = [
        competition::Format::RoundRobin { double: false }.most_entrants(),
        competition::Format::Knockout.most_entrants(),
        competition::MOST_ROUNDS as usize,
        limits::TOURNAMENTS_PER_ORGANISER,
        limits::TOURNAMENTS_PER_PLAYER,
        limits::TOURNAMENTS_PER_DAY as usize,
        limits::TOURNAMENT_NAME_CHARACTERS,
        limits::GUESTS_PER_MAIL,
        limits::CIRCULARS_PER_DAY as usize,
    ];
    assert_eq!(stated, real);
}
