use data_encoding::BASE64;

use super::*;
use crate::mail::inbound::smime::signed_content;

const SIGNED: &[u8] = include_bytes!("../../../../tests/data/smime/signed.der");
const SIGNED_AS_A_STREAM: &[u8] = include_bytes!("../../../../tests/data/smime/streamed.ber");
const ENCRYPTED: &[u8] = include_bytes!("../../../../tests/data/smime/encrypted.der");

fn in_base64(kind: &str, bytes: &[u8]) -> String {
    format!("Content-Transfer-Encoding: Base64\n{}", part(kind, &BASE64.encode(bytes)))
}

#[test]
fn any_charset_is_decoded_with_or_without_its_label() {
    check(
        fresh,
        [
            (in_base64("text/plain; charset=ISO-8859-1", b"Gr\xfc\xdfe"), "Grüße"),
            (in_base64("text/plain; charset=us-ascii", b"caf\xe9"), "café"),
            (in_base64("text/plain", "café".as_bytes()), "café"),
            (in_base64("text/plain; charset=koi8-r", b"\xc4\xc1"), "да"),
            (in_base64("text/plain; charset=gb2312", b"\xc4\xe3\xba\xc3"), "你好"),
            (in_base64("text/plain; charset=shift_jis", b"\x82\xcd\x82\xa2"), "はい"),
            (in_base64("text/plain", b"\xf0\xd2\xc9\xd7\xc5\xd4, \xd4\xd7\xcf\xca \xc8\xcf\xc4"), "Привет, твой ход"),
            (in_base64("text/plain", b"\xcf\xf0\xe8\xe2\xe5\xf2, \xf2\xe2\xee\xe9 \xf5\xee\xe4"), "Привет, твой ход"),
            (
                in_base64(
                    "text/plain",
                    b"\x82\xe6\x82\xeb\x82\xb5\x82\xad\x82\xa8\x8a\xe8\x82\xa2\x82\xb5\x82\xdc\x82\xb7",
                ),
                "よろしくお願いします",
            ),
            (in_base64("text/plain; charset=us-ascii", "Grüße".as_bytes()), "Grüße"),
            (in_base64("text/plain", b"\x1b$B$O$$\x1b(B"), "はい"),
            (in_base64("text/plain", b"\xff\xfef\x006\x00"), "f6"),
            (in_base64("text/plain; charset=utf-16be", b"\x00f\x006"), "f6"),
            (in_base64("text/plain; charset=unheard-of", b"f6"), "f6"),
            ("Content-Transfer-Encoding: quoted-printable\n\nf=\n6\ncaf=C3=A9".into(), "f6\ncafé"),
            ("Content-Transfer-Encoding: quoted-printable\n\nf6\n1 == 1".into(), "f6\n1 == 1"),
        ],
    );
}

#[test]
fn the_body_is_found_among_other_parts() {
    let (text, picture) = (|body| part("text/plain", body), in_base64("image/png; name=cat.png", b"\x89PNG"));
    let related = multipart("related", &[part("text/html", "f6<img src=cid:cat>"), picture.clone()]);
    let split = multipart("mixed", &[part("text/html", "Look"), picture.clone(), part("text/html", "f6")]);
    check(
        fresh,
        [
            (multipart("mixed", &[text("Look"), picture.clone(), text("f6")]), "Look\n\nf6"),
            (multipart("mixed", &[part("text/html", "Look"), picture, text("f6")]), "Look\n\nf6"),
            (multipart("alternative", &[text("Look\nf6"), split]), "Look\n\nf6"),
            (multipart("alternative", &[text(""), related]), "f6"),
            (multipart("mixed", &[text("f6"), part("text/plain; name=notes.txt", "g6")]), "f6"),
            (multipart("mixed", &[format!("Content-Disposition: attachment\n{}", text("g6"))]), ""),
            (multipart("mixed", &[part("text/plain; name=text_0.txt", "f6")]), "f6"),
            (multipart("mixed", &[text("f6"), part("message/rfc822", "Subject: old\n\ng6")]), "f6"),
            (multipart("mixed", &[text("f6"), part("application/ms-tnef", "")]), "f6"),
            ("Content-Type: Multipart/Mixed; Boundary=\"x\"\n\n--x \nContent-Type: TEXT/HTML\n\n<p>f6".into(), "f6"),
            (part("multipart/mixed; boundary=lost", "f6"), "f6"),
        ],
    );
}

#[test]
fn signed_mail_is_read() {
    let signed = |ber: &[u8]| in_base64("application/pkcs7-mime; smime-type=signed-data", ber);
    let oid = |last: u8| [&b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07"[..], &[last]].concat();
    let opaque = |content: &[u8]| {
        signed(&[b"\x30\x80", &oid(2)[..], b"\xa0\x80\x30\x80\x02\x01\x01\x31\x00\x30\x80", &oid(1), content].concat())
    };
    let armoured = "\n-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nf6\n- -- \ng6\n\
        -----BEGIN PGP SIGNATURE-----\n\nabcd\n-----END PGP SIGNATURE-----\n";
    check(
        fresh,
        [
            (multipart("signed", &[part("text/plain", "f6"), part("application/pgp-signature", "g6")]), "f6"),
            (armoured.into(), "f6"),
            (opaque(b"\xa0\x07\x04\x81\x04\r\nf6\xa0\x00"), "f6"),
            (opaque(b"\xa0\x80\x24\x80\x04\x03\r\nf\x04\x016\x00\x00"), "f6"),
            (signed(SIGNED), "f6"),
            (signed(SIGNED_AS_A_STREAM), "f6"),
        ],
    );
}

#[test]
fn a_signature_that_is_cut_short_gives_its_whole_text_or_none_and_damage_causes_no_panic() {
    let text = b"Content-Type: text/plain\r\n\r\nf6\r\n";
    // In a stream, two zeros close the text.
    for (whole, closing) in [(SIGNED, 0), (SIGNED_AS_A_STREAM, 2)] {
        let end = whole.windows(text.len()).position(|each| each == text).unwrap() + text.len() + closing;
        for at in 0..whole.len() {
            assert_eq!(signed_content(&whole[..at]), (at >= end).then(|| text.to_vec()));
            for byte in 0..=u8::MAX {
                let damaged = [&whole[..at], &[byte], &whole[at + 1..]].concat();
                assert!(signed_content(&damaged).is_none_or(|content| content.len() < whole.len()));
            }
        }
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    for (entity, why) in [
        (multipart("encrypted", &[part("application/pgp-encrypted", "Version: 1")]), Unreadable::Encrypted),
        (in_base64("application/pkcs7-mime; smime-type=enveloped-data", b"\x30\x80"), Unreadable::Encrypted),
        (in_base64("application/pkcs7-mime; smime-type=enveloped-data", ENCRYPTED), Unreadable::Encrypted),
        ("\n-----BEGIN PGP MESSAGE-----\n\nf6\n".into(), Unreadable::Encrypted),
        (multipart("mixed", &[part("text/plain", "\n"), part("application/ms-tnef", "")]), Unreadable::Winmail),
        (part("application/octet-stream; name=WINMAIL.DAT", ""), Unreadable::Winmail),
    ] {
        let mail = from_bob(&entity);
        assert_eq!((mail.unreadable, shown(&mail, None)), (Some(why), String::new()));
    }
}

#[test]
fn the_whole_text_has_the_quotes_and_both_forms() {
    let forms = [part("text/plain", "> one"), in_base64("text/html", b"<blockquote>t<b>wo</b></blockquote>")];
    let text = from_bob(&multipart("alternative", &forms)).whole_text();
    assert!(text.contains("one") && text.contains("two"), "{text}");
}

#[test]
fn a_subject_loses_its_prefixes_and_tags() {
    let subject = |header: &str| {
        let mail = from_bob(&format!("Subject: {header}\n\n"));
        format!("{}{}", if mail.is_reply { "reply " } else { "" }, mail.subject)
    };
    check(
        subject,
        [
            ("AW: [EXTERNAL] Re[2]: SV:RE : f6", "reply f6"),
            ("=?utf-8?B?5Zue5aSN77ya?= f6", "reply f6"),
            ("Re: Ataxx Board 101: alice vs bob", "reply Ataxx Board 101: alice vs bob"),
            ("Fwd: ***SPAM*** EXT: help [External Sender]", "help"),
            ("=?iso-8859-1?Q?ataxx_chal?=\n =?iso-8859-1?Q?lenge?=\n\tcarol", "ataxx challenge carol"),
            ("go: help", "go: help"),
            ("[f6]", "[f6]"),
            ("", ""),
        ],
    );
    assert!(from_bob("In-Reply-To: <1@example.org>\n\n").is_reply);
}
