use super::*;

fn html(source: String) -> Option<Unreadable> {
    from_bob(&part("text/html", &source)).unreadable
}

#[test]
fn an_outsized_mail_is_refused_from_its_headers() {
    let raw = format!("{FROM}To: games+{KEY}@example.org");
    let reader =
        Reader { own_address: &"games@example.org".parse().unwrap(), trusted_authserv_id: None, message_bytes: 500 };
    let read = |size| match reader.read(raw.as_bytes(), size) {
        Reading::Person(mail) => (serde_json::to_string(&mail.unreadable).unwrap(), mail.keys.len()),
        other => panic!("{other:?}"),
    };
    assert_eq!(read(500), ("null".into(), 1));
    assert_eq!(read(501), (r#"{"why":"too_large","limit":500}"#.into(), 1));
}

#[test]
fn mime_has_a_limit_on_depth_and_parts() {
    let nested = |depth| from_bob(&(0..depth).fold("\nf6".into(), |inner, _| multipart("mixed", &[inner])));
    assert_eq!(shown(&nested(16), None), "f6");
    assert_eq!(nested(17).unreadable, Some(Unreadable::TooDeep));
    let wide = |parts| from_bob(&multipart("mixed", &vec![part("image/png", ""); parts])).unreadable;
    assert_eq!((wide(199), wide(200)), (None, Some(Unreadable::TooManyParts)));
    assert_eq!(shown(&from_bob(&"Content-Type: message/rfc822\n\n".repeat(20_000)), None), "");
}

#[test]
fn a_long_header_is_refused_and_the_sender_still_known() {
    let mail = person(format!("Subject: {}\n{FROM}\nf6", "Re: ".repeat(10_000)));
    assert_eq!((mail.from.as_str(), mail.unreadable), ("bob@example.net", Some(Unreadable::HeaderTooLong)));
    assert_eq!(from_bob(&"X-Filler: abcdef\n".repeat(20_000)).unreadable, Some(Unreadable::HeaderTooLong));
}

#[test]
fn html_that_would_slow_the_parser_is_refused() {
    let numbered = |count, item: fn(usize) -> String| (0..count).map(item).collect::<String>();
    assert_eq!(html("<div>".repeat(190) + "f6"), None);
    assert_eq!(html("<div>".repeat(100_000)), Some(Unreadable::TooDeep));
    assert_eq!(html(format!("<p {}>", numbered(65, |n| format!("a{n} ")))), Some(Unreadable::TooMuchText));
    assert_eq!(html(format!("<p {}>", numbered(100_000, |n| format!("a{n}/")))), Some(Unreadable::TooMuchText));
    let left_open = numbered(150, |n| format!("<b a={n} b c d e f g h>"));
    assert_eq!(html(format!("<p>{left_open}{}", "<p>x".repeat(1_000))), Some(Unreadable::TooMuchText));
    // Tags that need no end, and so only look nested.
    assert_eq!(html("<p>x<li>y<br>".repeat(300)), None);
}

#[test]
fn plain_text_stands_in_for_html_that_is_refused() {
    let forms = [part("text/plain", "f6"), part("text/html", &"<div>".repeat(300))];
    assert_eq!(fresh(&multipart("alternative", &forms)), "f6");
}

#[test]
fn too_much_text_is_refused() {
    for body in ["x".repeat(300_000), "x\n".repeat(10_001)] {
        assert_eq!(from_bob(&format!("\nf6\n{body}")).unreadable, Some(Unreadable::TooMuchText));
    }
}

#[test]
fn nothing_is_sure_once_lines_are_cut_off() {
    let lines = from_bob(&format!("\nf6\n{} b2", "la\n".repeat(200))).fresh_text(None).lines;
    assert_eq!(lines[0].text, "f6");
    assert!(lines.len() <= 200 && lines.iter().all(|line| !line.sure));
}

#[test]
fn a_line_is_cut_just_past_the_longest_comment() {
    let lines = from_bob(&format!("\nf6\n{}", "é".repeat(9_000))).fresh_text(None).lines;
    assert_eq!((lines[0].sure, lines[1].text.chars().count()), (true, 4_001));
}
