//! The headers and parts of our letters.

use mail_parser::{MessageParser, MimeHeaders};

use super::harness::Club;

#[tokio::test]
async fn the_picture_is_related_to_a_part_whose_type_is_named() {
    let (turn, _) = Club::new().await.under_way("").await;
    let message = MessageParser::new().parse(&turn.raw).unwrap();
    let mut kinds = message.parts.iter().filter_map(MimeHeaders::content_type);
    let related = kinds.find(|kind| kind.subtype() == Some("related")).unwrap();
    assert_eq!(related.attribute("type"), Some("text/html"));
    assert!(turn.html.is_some() && turn.files[0].0 == "board.png");
}
