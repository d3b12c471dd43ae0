//! A challenge that comes with a record carries its game on.

use data_encoding::BASE64_MIME;

use super::harness::{Mail, TestClub};

const CHALLENGE: &str = "chess challenge bob@example.test";
const PGN: &str = "[Event \"Kitchen table\"]\n[White \"?\"]\n\n1. e4 {my secret plan} e5 (1... c5)\n2. f4 exf4 *\n";

async fn attach(club: &mut TestClub, subject: &str, kind: &str, name: &str, file: &[u8]) {
    let body = format!(
        "--b\nContent-Type: text/plain\n\nYour move!\n--b\nContent-Type: {kind}; name=\"{name}\"\n\
        Content-Transfer-Encoding: base64\n\n{}\n--b--\n",
        BASE64_MIME.encode(file).replace('\r', "")
    );
    let raw = club.wire(Mail { from: "alice".into(), subject: subject.into(), body, ..Mail::default() });
    let raw = String::from_utf8(raw).unwrap().replacen("text/plain; charset=utf-8", "multipart/mixed; boundary=b", 1);
    club.deliver(raw.as_bytes()).await;
}

#[tokio::test]
async fn a_pasted_record_survives_every_way_to_a_yes_and_is_never_relayed() {
    let long = PGN.replace("secret", &"secret\n".repeat(300));
    for (subject, body, event) in [
        (CHALLENGE, format!("Your move!\n\n{PGN}"), "confirm"),
        ("Our game", format!("{long}\n{CHALLENGE}\nYour move!"), "confirm"),
        (CHALLENGE, "So far: 1. e4 e5 2. f4 exf4\nYour move!".into(), "confirm"),
        ("I'd like to play chess with bob@example.test", PGN.into(), "confirm"),
        ("chesss challenge bob@example.test", PGN.into(), "refusal"),
        ("multiple", format!("set receipts on\n{CHALLENGE}\n{PGN}"), "confirm"),
    ] {
        let mut club = TestClub::new().await;
        club.mail_with("alice", subject, &body).await;
        let question = club.take("alice", event);
        club.is_quiet();
        club.reply(&question, "yes").await;
        let invitation = club.take("bob", "invitation").shows("Plies", "4").says("2. f4 exf4").says("unrated");
        assert_eq!(invitation.has("Your move!"), body.contains("Your move!"), "{}", invitation.text);
        invitation.omits("secret plan").omits("Kitchen");
    }
}

#[tokio::test]
async fn an_attached_record_is_read_whatever_its_type_and_seats_its_players() {
    let sgf = "\u{feff}(;GM[1]SZ[9]RU[Japanese]KM[5.5]PB[Bob Smith]PW[Lee]\r\n;B[ee]C[secret];W[cc];B[gg])\r\n";
    let wide: Vec<_> = sgf.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (kind, name, file) in [
        ("application/x-go-sgf", "game", sgf.as_bytes()),
        ("application/octet-stream", "GAME.SGF", &wide),
        ("text/plain", "game.txt", sgf.as_bytes()),
    ] {
        let mut club = TestClub::new().await;
        attach(&mut club, "go challenge bob@example.test", kind, name, file).await;
        let confirm = club.take("alice", "confirm").says("after 3 moves").says("-rules=japanese -komi=5.5");
        club.answer(&confirm, "4. c3", "receipt").await;
        let invitation = club.take("bob", "invitation").shows("Plies", "4").shows("To-Move", "bob");
        invitation.says("Your move!").omits("secret");
    }
}

#[tokio::test]
async fn a_record_that_fails_starts_nothing() {
    let mut club = TestClub::new().await;
    let endless = "1. Nf3 Nf6 Ng1 Ng8 ".repeat(151);
    for (subject, body, why) in [
        (CHALLENGE, "1. e4 e5 2. Ke3", "cannot be played"),
        (CHALLENGE, "[Event \"?\"]\n1. e4 {e5", "breaks off"),
        (CHALLENGE, &endless, "up to 600 moves"),
        ("chess challenge bob@example.test -moves=d4", PGN, "keep one"),
        ("go challenge bob@example.test", PGN, "not of Go"),
        ("Hello", PGN, "send the record again"),
    ] {
        club.mail_with("alice", subject, body).await;
        club.take("alice", "refusal").says(why).shows("Board", "");
    }
    attach(&mut club, CHALLENGE, "text/plain", "all.pgn", PGN.repeat(4_000).as_bytes()).await;
    club.take("alice", "refusal").says("256 KiB");
    attach(&mut club, CHALLENGE, "text/plain", "notes.txt", b"Buy milk").await;
    club.take("alice", "confirm").shows("Board", "chess 101").shows("Plies", "0");
}

#[tokio::test]
async fn the_score_sheet_of_a_quoted_letter_is_no_record_and_nor_is_a_turn() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("chess", "e4").await;
    club.answer(&invitation, "1. e4 c5", "receipt").await.shows("Last-Move", "c5");
    let turn = club.take("alice", "turn");
    let both = turn.reply("1. e4 c5 2. Nf3\nchess challenge dave@example.test");
    let unmarked = format!("chess challenge carol@example.test\n\n{}", turn.text);
    club.send(Mail { body: unmarked, ..turn.reply("") }).await;
    club.take("carol", "invitation").shows("Plies", "0");
    club.send(both).await;
    club.take("dave", "invitation").shows("Plies", "0");
    club.take("bob", "turn").shows("Last-Move", "Nf3");
}

#[tokio::test]
async fn a_pasted_position_is_a_record_too() {
    let mut club = TestClub::new().await;
    for lead in ["", "FEN: "] {
        club.mail_with("alice", CHALLENGE, &format!("{lead}4k3/8/8/8/8/8/4P3/4K3 w - - 0 40\nTry this one")).await;
        let confirm = club.take("alice", "confirm").says("the position that you sent");
        club.answer(&confirm, "40. e4", "receipt").await;
        club.take("bob", "invitation").says("Try this one").says("FEN: 4k3/8/8/8/4P3/8/8/4K3 b");
    }
}
