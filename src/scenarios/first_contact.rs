//! People who have read nothing are welcomed, and what they probably meant waits for their `yes`.

use super::harness::TestClub;

#[tokio::test]
async fn from_hi_to_a_third_move_of_chess_nothing_is_refused() {
    let mut club = TestClub::new().await;
    let welcome = club.ask("alice", "hi", "info").await.says("three things to try");
    let wish = "I'd like to play chess with my friend ann@example.org";
    let confirm = club.answer(&welcome, wish, "confirm").await.shows("Board", "chess 101");
    club.is_quiet();
    club.answer(&confirm, "ok", "receipt").await;
    let invitation = club.take("ann@example.org", "invitation");
    club.answer(&invitation, "Sure!", "receipt").await;
    let turn = club.take("alice", "turn");
    club.answer(&turn, "e4", "receipt").await;
    let turn = club.take("ann@example.org", "turn");
    club.answer(&turn, "e5", "receipt").await;
    let turn = club.take("alice", "turn");
    club.answer(&turn, "knight to f3", "receipt").await.shows("Plies", "3");
}

#[tokio::test]
async fn greetings_and_questions_are_welcomed_with_links_that_work() {
    let mut club = TestClub::new().await;
    for words in ["hey", "How do I play?", "help me", "tutorial", "", "Can I play chess with hunter2?"] {
        club.ask("alice", words, "info").await.says("Welcome").omits("hunter2");
        club.mail_with("bob", "", words).await;
        club.take("bob", "info").says("Welcome");
    }
    let welcome = club.ask("alice", "Hello", "info").await;
    for link in ["body=chess%20challenge%20bot1", "body=list", "body=help%20tutorial"] {
        assert!(welcome.html.as_ref().unwrap().contains(link), "{link}");
    }
    club.reply(&welcome, "chess challenge bot1").await;
    let start = club.unread.pop().unwrap().shows("Board", "chess 101");
    assert!(start.html.unwrap().contains("How to play"), "no rules in:\n{}", start.text);

    club.mail_with("carol", "Hello", "set timezone Mars").await;
    club.take("carol", "refusal").says("not a time zone");
    club.ask("carol", "Cheap watches", "refusal").await;
}

#[tokio::test]
async fn a_challenge_in_plain_words_waits_for_one_yes() {
    for (subject, body, event) in [
        ("challenge ann@example.org to chess", "", "confirm"),
        ("Chess", "Hi!\nCould I play against Ann <ann@example.org>?", "confirm"),
        ("", "I want to go and play chess with\nann@example.org.", "confirm"),
        ("chess challenge my friend ann@example.org", "", "confirm"),
        ("chess ann@example.org", "", "confirm"),
        ("chesss challenge ann@example.org", "", "refusal"),
        ("", "chesss chalenge ann@example.org -privat", "refusal"),
    ] {
        let mut club = TestClub::new().await;
        club.mail_with("alice", subject, body).await;
        let question = club.take("alice", event).says("chess challenge ann@example.org");
        club.is_quiet();
        club.reply(&question, "yes").await;
        club.take("ann@example.org", "invitation").shows("Board", "chess 101");
    }
}

#[tokio::test]
async fn computer_is_the_gentle_bot_unless_it_is_an_older_handle() {
    let mut club = TestClub::new().await;
    for words in ["chess challenge computer", "chess challenge the computer", "I want to play chess"] {
        club.ask("alice", words, "confirm").await.says("challenge bot1 to Chess");
    }
    club.ask("alice", "Let's play Connect 4", "confirm").await.says("bot1 to Connect Four");
    club.sign_up("carol", "rowan-berry").await;
    let mut db = club.server.store.write().await.unwrap();
    let mut carol = db.player_called("carol").await.unwrap().unwrap();
    carol.handle = "computer".into();
    db.save_player(&carol).await.unwrap();
    db.commit().await.unwrap();
    club.ask("alice", "chess challenge computer", "confirm").await.says("challenge computer to Chess");
}

#[tokio::test]
async fn yes_does_whatever_we_ask_did_you_mean_about() {
    let mut club = TestClub::new().await;
    club.sign_up("carol", "rowan-berry").await;
    for (typed, meant, answer) in [
        ("lsit", "list", "ataxx"),
        ("help tutoral", "help tutorial", "A first game"),
        ("set styel plain", "set style plain", "plain"),
        ("go challenge bot -siez=9", "go challenge bot -size=9", "bot3"),
        ("hex challenge carl", "hex challenge carol", "on its way to carol"),
    ] {
        let refusal = club.ask("alice", typed, "refusal").await.says(&format!("Did you mean \"{meant}\"?"));
        club.reply(&refusal, "yes").await;
        let done = club.unread.drain(..).find(|letter| letter.to == refusal.to).unwrap();
        assert_ne!(done.fact("Event"), "refusal", "{}", done.text);
        assert!(done.text.to_lowercase().contains(&answer.to_lowercase()), "{typed}:\n{}", done.text);
    }
}

#[tokio::test]
async fn a_line_that_may_hold_a_password_is_never_offered() {
    let mut club = TestClub::new().await;
    club.sign_up("alice", "plumtree").await;
    club.under_way("").await;
    for typed in ["atax move 101 alice plumtree a6", "atax challenge alice plumtree", "atax show alice plumtree"] {
        club.ask("alice", typed, "refusal").await.omits("plumtree").omits("Did you mean");
    }
    assert!(!club.remembers("plumtree"));
}

#[tokio::test]
async fn everyday_requests_at_a_board_are_answered_or_asked_about() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("").await;
    assert!(club.answer(&turn, "pgn", "info").await.raw.contains(".pgn"));
    club.answer(&turn, "show board", "info").await.shows("Plies", "2");
    for typed in ["rules", "What are the rules?"] {
        club.answer(&turn, typed, "info").await.says("== Ataxx ==").shows("Plies", "2");
    }
    for typed in ["takeback", "undo please", "Oops, can I take that back?"] {
        club.answer(&receipt, typed, "confirm").await.says("Did you mean \"undo\"?");
    }
    club.answer(&turn, "resing", "refusal").await.says("Did you mean \"resign\"?");
    let question = club.answer(&turn, "I give up, well played", "confirm").await;
    club.is_quiet();
    for typed in ["I never give up", "Do you give up?", "chat\nI give up"] {
        club.answer(&turn, typed, "receipt").await;
        club.take("bob", "chat").says("give up");
    }
    club.answer(&question, "yes", "game-over").await.shows("Result", "win bob");
    club.take("bob", "game-over").says("well played");
}

#[tokio::test]
async fn a_longer_acceptance_is_asked_about_and_ok_accepts_no_draw() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("ataxx", "b6").await;
    let question = club.answer(&invitation, "Sure, after my exams", "confirm").await;
    club.is_quiet();
    club.reply(&question, "yes").await;
    club.unread.clear();
    let receipt = club.answer(&invitation, "f6", "receipt").await;
    club.unread.clear();
    club.reply(&receipt, "draw").await;
    let offer = club.take("alice", "info");
    club.answer(&offer, "ok", "receipt").await.shows("Result", "");
}

#[tokio::test]
async fn a_challenge_without_a_game_asks_which_and_takes_its_name() {
    for (wish, answer) in [
        ("challenge ann@example.org", "Go"),
        ("ann@example.org", "go"),
        ("Can I play with ann@example.org?", "go please"),
        ("challenge ann@example.org to tiddlywinks", "I want to play go"),
    ] {
        let mut club = TestClub::new().await;
        let which =
            club.ask("alice", wish, "info").await.says("Which game would you like to play with ann@example.org?");
        club.answer(&which, "help go", "info").await.says("komi");
        let confirm = club.answer(&which, answer, "confirm").await;
        club.is_quiet();
        club.reply(&confirm, "yes").await;
        club.take("ann@example.org", "invitation").shows("Board", "go 101");
    }
}

#[tokio::test]
async fn yes_to_the_welcome_leads_to_a_game() {
    let mut club = TestClub::new().await;
    let welcome = club.ask("alice", "hi", "info").await;
    club.answer(&welcome, "Ok, thanks", "info").await.says("Which game");
    let which = club.answer(&welcome, "yes", "info").await.says("play with bot1?");
    let confirm = club.answer(&which, "chess", "confirm").await;
    let question = club.answer(&confirm, "I play e4", "confirm").await.says("pawn to e4").shows("Plies", "0");
    club.reply(&question, "yes").await;
    club.unread.pop().unwrap().says("1. e4");
}
