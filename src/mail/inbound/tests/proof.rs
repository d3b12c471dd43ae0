use super::*;

fn key(letter: char) -> String {
    format!("tp{}", letter.to_string().repeat(24))
}

#[test]
fn keys_come_in_the_order_of_their_carriers() {
    let [a, b, c, d, e, f, g] = ['a', 'b', 'c', 'd', 'e', 'f', 'g'].map(key);
    let mail = from_bob(&format!(
        "References: <{d}@example.org>,<{c}.r@example.org>,\n <x@relay.example>\nTo: GAMES+{}@example.org\n\
         In-Reply-To: <{a}@example.org>\n\n> Reply key: {e}\n{f}\n<mailto:games%2B{g}@example.org>",
        b.to_uppercase()
    ));
    assert_eq!(mail.keys.iter().map(Key::expose).collect::<Vec<_>>(), [a, b, c, d, e, f, g]);
}

#[test]
fn a_key_is_found_in_the_envelope_and_in_html() {
    for entity in [
        format!("Delivered-To: games+{KEY}@example.org\n\n"),
        part("text/html", &format!("<blockquote>Reply key: {}</blockquote>", KEY.replace('m', "<wbr>m"))),
        part("text/html", &format!("<a href='mailto:games%2B{KEY}@example.org'>f6</a>")),
    ] {
        assert_eq!(from_bob(&entity).keys, [Key::parse(KEY).unwrap()], "{entity}");
    }
}

#[test]
fn a_mail_full_of_keys_offers_few() {
    let many: Vec<_> = ('a'..='z').map(key).collect();
    assert_eq!(from_bob(&format!("\n{}", many.join(" "))).keys.len(), 3);
}

#[test]
fn only_our_own_servers_topmost_verdict_authenticates() {
    let passes = |headers: &str| {
        let headers: String = headers.split('|').map(|each| format!("Authentication-Results: {each}\n")).collect();
        from_bob(&format!("{headers}\n")).authenticated
    };
    for headers in [
        "mx.example.org; dmarc=pass header.from=example.net",
        "MX.example.org 1;\n spf=fail;\n DKIM = Pass (2048-bit key; fine) header.d=\"Example.NET\" header.b=ab==",
        "mx.example.org; dkim=pass header.b=ab== header.i=@example.net",
        "filter.example.org; none|mx.example.org; dkim/1=pass header.d=example.net",
    ] {
        assert!(passes(headers), "{headers}");
    }
    for headers in [
        "mx.example.org; none|mx.example.org; dmarc=pass header.from=example.net",
        "mx.example.org.example.com; dmarc=pass header.from=example.net",
        "mx.example.org; dmarc=pass header.from=notexample.net",
        "mx.example.org; dmarc=bestguesspass header.from=example.net",
        "mx.example.org; dkim=pass header.d=mail.example.net",
        "mx.example.org; dkim=pass header.d=example.com header.i=@example.net",
        "mx.example.org; dkim=pass header.d=example.com; dkim=fail header.d=example.net",
        "mx.example.org; spf=pass smtp.mailfrom=example.net",
        "mx.example.org; spf=pass smtp.mailfrom=\"\\\"; dkim=pass header.d=example.net \"@example.com",
        "mx.example.org; spf=none (from (x); dkim=pass header.d=example.net )",
        &format!("mx.example.org; none ({})|mx.example.org; dkim=pass header.d=example.net", "x".repeat(40_000)),
    ] {
        assert!(!passes(headers), "{headers:.200}");
    }
}

#[test]
fn nothing_authenticates_unless_configured() {
    let raw = format!("Authentication-Results: mx.example.org; dmarc=pass header.from=example.net\n{FROM}\n");
    let reader =
        Reader { own_address: &"games@example.org".parse().unwrap(), trusted_authserv_id: None, message_bytes: 999 };
    assert!(matches!(reader.read(raw.as_bytes(), raw.len()), Reading::Person(mail) if !mail.authenticated));
}

#[test]
fn identity_ignores_the_way_and_nothing_else() {
    let raw = format!("{FROM}Message-ID: <1@example.net>\nIn-Reply-To: <{KEY}@example.org>\nSubject: one\n\nf6\n");
    let identity = person(&raw).identity;
    let travelled = format!("Received: by relay\nDelivered-To: games+{}@example.org\n{raw}\n", key('z'));
    assert_eq!(person(travelled.replace('\n', "\r\n")).identity, identity);
    for (old, new) in [("bob@", "rob@"), ("<1@", "<2@"), ("tpa", "tpb"), ("one", "two"), ("f6", "g6")] {
        assert_ne!(person(raw.replace(old, new)).identity, identity, "{old}");
    }
    let dated = |day| from_bob(&format!("Date: {day} Dec 2026 09:15 +0000\nSubject: games\n\n")).identity;
    assert_ne!(dated(24), dated(25));
}

#[test]
fn a_message_id_is_kept_only_if_it_is_safe_to_repeat() {
    let id = |header: &str| from_bob(&format!("Message-ID: {header}\n\n")).message_id;
    assert_eq!(id("\n <1@example.net> (mine)").as_deref(), Some("1@example.net"));
    for header in ["<>", "<a\n Bcc: eve@example.com>", "<é@example.net>", "<a<b>", &"x".repeat(300)] {
        assert_eq!(id(header), None, "{header}");
    }
}
