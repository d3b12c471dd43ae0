//! Talk in the built-in languages is not taken for a command or a move.

use super::{chess_after, club};

#[tokio::test]
async fn a_line_that_only_begins_like_a_command_is_a_comment() {
    for (code, lines) in [
        (
            "ja",
            &["チェス挑戦は初めてです", "チェス挑戦2回目です", "プレビューが便利ですね", "チェス投了はまだ早い"][..],
        ),
        ("zh", &["国际象棋挑战很有意思", "预约了医生", "如果下雨就不去了"]),
        (
            "de",
            &["Schach gegen dich!", "Schach gegen bob macht Spaß", "Schach Remis 2 mal in Folge", "Nachricht erhalten"],
        ),
        ("es", &["Ajedrez contra ti", "Programar cansa"]),
    ] {
        let mut club = club().await;
        let turn = chess_after(&mut club, code, "e4,e5").await;
        for line in lines {
            club.answer(&turn, line, "receipt").await;
            club.take("bob", "chat").says(line);
        }
    }
}

#[tokio::test]
async fn a_challenge_among_comments_counts_if_it_names_a_player() {
    let mut club = club().await;
    let turn = chess_after(&mut club, "de", "e4,e5").await;
    for (who, board) in [("bob", "ataxx 101"), ("bot3", "ataxx 102"), ("Computer", "ataxx 103")] {
        club.reply(&turn, &format!("Ataxx gegen {who}")).await;
        assert!(club.unread.iter().any(|letter| letter.fact("Board") == board), "{who}");
    }
}

#[tokio::test]
async fn a_denied_move_is_neither_offered_nor_played() {
    for (code, denied, stated) in [
        (
            "ja",
            &["d4は指しません", "d4はやめておきます", "d4\n訂正、d4ではなくc3です"][..],
            "d4にします、自信はありません",
        ),
        ("zh", &["d4不行", "d4我不走", "我不走d4"], "我走d4，不知道好不好"),
        ("de", &["d4 spiele ich nicht", "d4\nKorrektur: nicht d4"], "Ich spiele d4, nicht wahr"),
    ] {
        let mut club = club().await;
        let turn = chess_after(&mut club, code, "e4,e5").await;
        for typed in denied {
            let refusal = club.answer(&turn, typed, "refusal").await;
            club.answer(&refusal, "yes", "refusal").await.shows("Plies", "2");
        }
        let question = club.answer(&turn, stated, "confirm").await;
        club.answer(&question, "yes", "receipt").await.shows("Last-Move", "d4");
    }
}

#[tokio::test]
async fn a_yes_in_someone_elses_language_accepts_nothing() {
    for (code, word, accepts) in
        [("en", "Sí", false), ("de", "oui", false), ("es", "Ja", false), ("de", "Ja, gerne", true)]
    {
        let mut club = club().await;
        let (_, invitation) = club.invite(&format!("chess -language={code} -moves=e4,e5"), "yes").await;
        club.reply(&invitation, word).await;
        assert_eq!(club.unread.iter().any(|letter| letter.fact("Event") == "turn"), accepts, "{word} in {code}");
    }
}
