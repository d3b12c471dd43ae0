//! The headers and parts of our letters.

use mail_parser::{MessageParser, MimeHeaders};

use super::harness::{Mail, TestClub};
use crate::mail::letter::is_own_letter;

#[tokio::test]
async fn the_picture_is_related_to_a_part_whose_type_is_named() {
    let (turn, _) = TestClub::new().await.under_way("").await;
    let message = MessageParser::new().parse(&turn.raw).unwrap();
    let mut kinds = message.parts.iter().filter_map(MimeHeaders::content_type);
    let related = kinds.find(|kind| kind.subtype() == Some("related")).unwrap();
    assert_eq!(related.attribute("type"), Some("text/html"));
    assert!(turn.html.is_some() && turn.files[0].0 == "board.png");
}

#[tokio::test]
async fn our_own_letter_is_told_from_mail_that_only_resembles_it() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    let own = club.server.config.address.clone();
    let is_ours = |raw: &str| is_own_letter(raw.as_bytes(), &own);
    assert!(is_ours(&turn.raw));
    assert!(is_ours(&turn.raw.replace(turn.header("Message-ID"), "<replaced@relay.example>")));
    assert!(!is_own_letter(turn.raw.as_bytes(), &"club@example.test".parse().unwrap()));
    assert!(!is_ours(&turn.raw.replace("X-Turnpost-Event", "X-Other")));
    assert!(!is_ours(&turn.raw.replace(".key@", ".other@")));
    let forwarded = Mail { from: own.to_string(), body: turn.raw.clone(), ..turn.reply("") };
    assert!(!is_own_letter(&club.wire(forwarded), &own) && !is_ours(""));
}
