//! Nothing is played, or passed on, that the sender did not mean.

use super::harness::{Letter, TestClub};

/// Plays the moves, and returns the latest letter of whoever is to move and of the other player.
async fn after(game: &str, moves: &str) -> (TestClub, Letter, Letter) {
    let mut club = TestClub::new().await;
    let mut moves = moves.split(' ');
    let (mut receipt, mut turn) = club.invite(game, moves.next().unwrap()).await;
    for typed in moves {
        let answer = club.answer(&turn, typed, "receipt").await;
        (turn, receipt) = (club.take(&receipt.to, "turn"), answer);
    }
    (club, turn, receipt)
}

/// What a reply comes to: `Nf6` if that is played at once, `Nf6?` if a `yes` then plays it, and else `-`. With it, all
/// that the sender was told and all that the opponent was.
async fn outcome(club: &TestClub, letter: &Letter, typed: &str) -> (String, String, String) {
    let mut club = club.copy().await;
    let played = |club: &TestClub| {
        let mut theirs = club.unread.iter().filter(|other| other.to != letter.to);
        theirs.find(|other| other.fact("Plies") != letter.fact("Plies")).map(|other| other.fact("Last-Move").to_owned())
    };
    club.reply(letter, typed).await;
    let mut outcome = played(&club);
    if outcome.is_none() {
        let answer = club.unread.iter().find(|answer| answer.to == letter.to).unwrap().clone();
        club.reply(&answer, "yes").await;
        outcome = played(&club).map(|notation| format!("{notation}?"));
    }
    let told = |own: bool| {
        let letters = club.unread.iter().filter(|other| (other.to == letter.to) == own);
        letters.flat_map(|letter| letter.text.split_whitespace()).collect::<Vec<_>>().join(" ")
    };
    (outcome.unwrap_or_else(|| "-".into()), told(true), told(false))
}

/// Each case is what is typed, what it comes to, words that the sender must be told, and words that must stay private.
async fn check(game: &str, moves: &str, cases: &[(&str, &str, &str, &str)]) {
    let (club, turn, _) = after(game, moves).await;
    let mut faults = Vec::new();
    for &(typed, meant, told, private) in cases {
        let (played, own, theirs) = outcome(&club, &turn, typed).await;
        if played != meant || !own.contains(told) || !private.is_empty() && theirs.contains(private) {
            faults.push(format!("{typed:?} came to {played}, not {meant}: {own:.400}\n  opponent: {theirs:.150}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[tokio::test]
async fn repeated_moves_are_checked_and_skipped() {
    let cases = [
        ("4. Nxd4\n4... Bc5", "Bc5", "", "says:"),
        ("4.Nxd4 Nxd4", "Nxd4", "", ""),
        ("1. e4 e5 2. Nf3 Nc6\n3. d4 exd4\n4. Sxd4 Nf6", "Nf6", "", "says:"),
        ("White: Nxd4\nBlack: Bc5", "Bc5", "", "says:"),
        ("4... Nxd4", "Nxd4", "", ""),
        ("4. Bc5", "Bc5", "", ""),
        ("4. Nxd4", "-", "only repeats", ""),
        ("4. Nxd4\nI will answer on Sunday", "-", "only repeats", ""),
        ("Nice 4. Nxd4, I will answer on Sunday", "-", "passed on", ""),
        ("4. Nxd4\n4... Lc5", "Bc5?", "(bishop to c5)", "Lc5"),
        ("4. Qxd4\n4... Bc5", "Bc5?", "does not fit", ""),
        ("5... Bc5", "Bc5?", "numbered \"4...\"", ""),
        ("White: Bc5", "Bc5?", "does not fit", ""),
        ("White\nBc5", "Bc5?", "does not fit", ""),
        ("4... Bc5 5. Be3 Qf6", "-", "one new move", "Be3"),
        ("Bc5\n4... Yf6", "-", "could not be read", "Yf6"),
    ];
    check("chess", "e4 e5 Nf3 Nc6 d4 exd4 Nxd4", &cases).await;
    let cases = [("2. d4 e5", "e5", "", ""), ("3. e5", "e5", "", ""), ("2. e5", "e5?", "(a new piece on e5)", "")];
    check("go -size=9", "c3 d4", &cases).await;
    check("checkers", "11-15", &[("1. 11-15 22-18", "22-18", "", ""), ("1... 22-18?!", "22-18", "", "")]).await;
}

#[tokio::test]
async fn the_name_of_a_piece_is_never_dropped() {
    let cases = [
        ("I move my knight to f6", "Nf6?", "(knight to f6)", ""),
        ("I think f6 is best", "f6?", "(pawn to f6)", ""),
        ("Knight\nf6", "Nf6?", "", ""),
        ("f6\nwith the queen", "Qf6?", "", ""),
        ("My knight goes to\nf6", "Nf6?", "", ""),
        ("Muevo el caballo a c6", "Nc6?", "", ""),
        ("Springer von g8 nach f6", "Nf6?", "", ""),
        ("Хожу конём на f6", "Nf6?", "", ""),
        ("Cf6", "Nf6?", "another language", ""),
        ("Bishop\nf6", "-", "cannot play", ""),
        ("f6\nI am bringing my knight out at last", "-", "could be", ""),
        ("I will not play f6", "-", "rule it out", ""),
        ("Nf6 would be fun, but no.", "-", "rule it out", ""),
        ("f6\nYour knight is a nuisance", "f6", "", ""),
        ("d6\nNice knight!", "d6", "", ""),
        ("Nf6!?", "Nf6", "", ""),
        ("Nf6 =", "Nf6?", "", ""),
    ];
    check("chess", "e4 e5 Nf3", &cases).await;
    let cases = [("Cxd4", "-", "(pawn takes d4) or \"Nxd4\" (knight takes d4)", ""), ("cxd4", "cxd4", "", "")];
    check("chess", "e4 e5 c3 d5 Nf3 d4", &cases).await;
}

#[tokio::test]
async fn a_number_in_a_paragraph_is_no_connect_four_move() {
    let cases = [
        ("We are\n4\nfor dinner", "d?", "(a disc in column d)", ""),
        ("Hello Alice,\n4", "d", "", ""),
        ("4\nGood luck", "d", "", ""),
        ("c\n\nWe are\n4\nfor dinner", "c", "", ""),
        ("1. d 4", "d", "", ""),
    ];
    check("connect4", "d", &cases).await;
}

#[tokio::test]
async fn a_failed_command_is_named_and_never_relayed() {
    let cases = [
        ("Nf3\nif Sc6 then Lb5", "Nf3", "\"if Sc6 then Lb5\" looks like", "Lb5"),
        ("Nf3\nWenn 2...Sc6, dann 3.Lb5", "Nf3", "neither carried out nor passed on", "Lb5"),
        ("Nf3\nNc6 -> Bb5", "Nf3", "neither carried out", "Bb5"),
        ("Nf3\nMy idea is 3. Bb5 and 4. Ba4", "Nf3", "neither carried out", "Bb5"),
        ("Nf3\nvacation until Monday", "Nf3", "vacation DAYS", "Monday"),
        ("Nf3\nqueue Xb5 please", "Nf3", "queue MOVE", "Xb5"),
        ("if Nc6\nBb5", "-", "nothing in your mail was done", "Nc6"),
        ("Nf3\nConditional: 2...Nc6 3.Bb5", "Nf3", "if Nc6 then Bb5", "Bb5"),
        ("Nf3\n\nConditionals:\n2... Nc6 3. Bb5 a6 4. Ba4\n2... d6 3. d4", "Nf3", "if d6 then d4", "Bb5"),
        ("Nf3\nif 2... Nc6 then 4. Bb5", "Nf3", "does not fit at that point", "Bb5"),
        ("preview 2. Nf3 Nc6 3. Bb5 a6", "-", "Nf3, Nc6, Bb5", "Bb5"),
        ("Nf3\nAgainst Nf6 I play d4", "Nf3", "neither carried out", "d4"),
        ("Nf3\nAuf Sf6 folgt d4\nAuf Sc6 folgt Lb5", "Nf3", "Some of your lines", "folgt"),
        ("Nf3\nI am on vacation until Monday", "Nf3", "clocks are still running", ""),
        ("Nf3\nOops, I meant Nc3", "-", "nothing was played", "Nc3"),
        ("Nf3\n\nMy wife wrote:\nbuy milk", "Nf3", "that part was not passed on", "milk"),
        ("vacation 2 weeks", "-", "31", "2 weeks"),
    ];
    check("chess", "e4 e5", &cases).await;
}

#[tokio::test]
async fn banter_and_whatever_follows_chat_get_through() {
    let (club, turn, _) = after("chess", "e4 e5").await;
    for banter in [
        "If you are free on Sunday, come to lunch.",
        "If you play Nc6 I will be sad",
        "Vacation was great!",
        "I expect Nc6 or d6",
        "Draw your own conclusions",
        "Set the table, I am coming",
        "1. e4 was a classic start",
        "Show me what you have got",
        "My shopping list:\n1. Milk\n2. Eggs",
    ] {
        let (played, _, theirs) = outcome(&club, &turn, &format!("Nf3\n\n{banter}")).await;
        assert!(played == "Nf3" && banter.lines().all(|line| theirs.contains(line)), "{banter}: {theirs}");
    }
    assert!(outcome(&club, &turn, "chat\nIf Nf3, then maybe Nc6?").await.2.contains("then maybe Nc6"));
}

#[tokio::test]
async fn a_yes_brings_the_comment_and_the_plan_with_the_move() {
    let (club, turn, _) = after("chess", "e4 e5").await;
    let (played, own, theirs) = outcome(&club, &turn, "3. Nf3 (=)\nif Nc6 then Bb5\n\nHow is your mother?").await;
    assert_eq!(played, "Nf3?");
    assert!(own.contains("Your plans"), "{own}");
    assert!(theirs.contains("your mother") && theirs.contains("offers a draw") && !theirs.contains("Bb5"), "{theirs}");
}

#[tokio::test]
async fn words_in_answer_to_a_question_are_for_the_server() {
    let (mut club, turn, _) = after("chess", "e4 e5").await;
    let asked = club.answer(&turn, "3. Nf3\n\nHow is your mother?", "refusal").await;
    for (typed, meant, keeps_comment) in [
        ("Yes, that's right", "Nf3", true),
        ("Yep", "Nf3", true),
        ("Ja", "Nf3?", true),
        ("Hm, is that the knight?", "Nf3?", true),
        ("No, I meant Nc3", "Nc3?", false),
        ("Yes\nOops, make that Nc3", "Nc3?", false),
        ("Nf3", "Nf3", false),
    ] {
        let (played, own, theirs) = outcome(&club, &asked, typed).await;
        assert_eq!((played.as_str(), theirs.contains("your mother")), (meant, keeps_comment), "{typed}: {own}");
        assert_eq!(own.contains("was not sent"), !keeps_comment, "{typed}: {own}");
        assert!(!theirs.contains(&format!("| {}", typed.lines().last().unwrap())), "{theirs}");
    }
}

#[tokio::test]
async fn a_plan_in_other_words_stays_private_out_of_turn() {
    let (club, _, receipt) = after("chess", "e4 e5").await;
    for typed in ["On c3 play Nf6", "Show me the board after c3 Nf6 d4"] {
        let (_, own, theirs) = outcome(&club, &receipt, typed).await;
        assert!(theirs.is_empty() && own.contains("could not be read"), "{typed}: {own} / {theirs}");
    }
}

#[tokio::test]
async fn each_note_goes_to_its_own_board_or_to_none() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.reply(&turn, "ataxx challenge carol@example.test").await;
    let invitation = club.take("carol", "invitation");
    club.reply(&invitation, "accept").await;
    club.unread.clear();
    let list = club.answer(&turn, "games", "info").await;

    let mut sure = club.copy().await;
    sure.reply(&list, "ataxx 101 a6\nSorry, Bob\n\nSee you, Carol\nataxx 102 b6").await;
    sure.take("bob", "turn").says("Sorry, Bob").omits("See you");
    sure.take("carol", "turn").says("See you, Carol").omits("Sorry");

    let mut unsure = club.copy().await;
    unsure.answer(&list, "ataxx 101 a6\nSorry\nataxx 102 b6\nSee you", "receipt").await.says("None of your comments");
    unsure.take("bob", "turn").omits("says:");
    unsure.take("carol", "turn").omits("says:");

    let mut named = club.copy().await;
    named.answer(&list, "ataxx 101 a6\n\nCarol: see you", "receipt").await.says("None of your comments");
    named.take("bob", "turn").omits("says:");

    club.answer(&list, "ataxx 101 a6\n102 b6\nSee you", "receipt").await.says("\"102 b6\" looks like");
    club.take("bob", "turn").omits("says:");
    club.is_quiet();
}

#[tokio::test]
async fn an_answer_says_what_was_done_and_what_was_not() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("").await;
    let answer = club.answer(&turn, "d3\ndraw\nSee you", "refusal").await;
    answer.says("Nor was the rest of your mail carried out: \"draw\"").says("Your comment was not passed on");
    club.answer(&receipt, "queue g6", "receipt").await;
    let answer = club.answer(&turn, "a6\ndraw", "turn").await.says("You played a6").omits("nothing was done");
    answer.says("\"draw\" was not carried out. Your move was answered at once");
}

#[tokio::test]
async fn whoever_made_an_offer_hears_that_it_lapsed() {
    let (mut club, turn, _) = after("chess", "e4 e5").await;
    club.answer(&turn, "Nf3 (=)", "receipt").await;
    let offer = club.take("bob", "turn").says("alice offers a draw");
    club.answer(&offer, "Nc6", "receipt").await.omits("lapsed");
    club.take("alice", "turn").says("Your offer of a draw has lapsed");
}

#[tokio::test]
async fn yes_to_which_move_accepts_no_draw() {
    let (mut club, turn, _) = after("chess", "e4 e5 c3 d5 Nf3").await;
    club.answer(&turn, "d4 (=)", "receipt").await;
    let turn = club.take("alice", "turn");
    let which = club.answer(&turn, "Cxd4", "refusal").await;
    let which = club.answer(&which, "yes", "refusal").await.shows("Result", "");
    club.answer(&which, "accept", "game-over").await.shows("Result", "draw");
}

#[tokio::test]
async fn resigning_to_a_double_is_asked_about() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("backgammon -match=5", "yes").await;
    club.reply(&invitation, "accept").await;
    let next_turn = |club: &mut TestClub| club.unread.drain(..).find(|letter| letter.fact("Event") == "turn").unwrap();
    let opening = next_turn(&mut club);
    club.reply(&opening, opening.text.split('"').nth(1).unwrap()).await;
    let turn = next_turn(&mut club);
    club.reply(&turn, "double").await;
    let doubled = next_turn(&mut club);
    let asked = club.answer(&doubled, "resign", "refusal").await.says("give up this game alone");
    club.answer(&asked, "yes", "refusal").await.shows("Last-Move", "double");
    club.answer(&asked, "resign match", "game-over").await;
}

#[tokio::test]
async fn a_move_in_an_unmarked_quote_is_asked_about_under_any_other_text() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    let heading = "From: Turnpost <games@example.test>\nSent: Monday, January 4, 2027 9:15 AM\nSubject: Ataxx";
    for above in ["Thanks", "See you at 5", "vacation 3"] {
        for quote in [format!("{}\na6", turn.text), turn.text.replace("Reply with", "a6\nReply with")] {
            let mut club = club.copy().await;
            club.send(super::harness::Mail { body: format!("{above}\n\n{heading}\n\n{quote}"), ..turn.reply("") })
                .await;
            let asked = club.unread.pop().unwrap().says("Reply \"yes\" to play \"a6\"");
            club.reply(&asked, "yes").await;
            club.take("bob", "turn").shows("Last-Move", "a6");
        }
    }
}

#[tokio::test]
async fn a_made_up_subject_hides_no_command_and_a_long_paragraph_no_move() {
    let mut club = TestClub::new().await;
    for subject in ["Message from Alice", "Chess", "Games"] {
        club.mail_with("alice", subject, "ataxx challenge bob@example.test").await;
        club.take("alice", "confirm").says("Ready to challenge");
    }
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, &format!("a6\n\n{}", "word ".repeat(900)), "refusal").await.says("at most 4000 characters");
    club.answer(&turn, &format!("a6\n\n{}the end", "word ".repeat(700)), "receipt").await;
    club.take("bob", "turn").says("word the end");
}
