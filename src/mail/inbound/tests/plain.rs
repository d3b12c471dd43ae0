use super::*;

#[test]
fn a_heading_in_any_language_ends_what_was_typed() {
    let old = format!("{SENT}\ng6\n");
    let mut cases = Vec::new();
    for heading in include_str!("attributions.txt").trim_end().split("\n\n") {
        for gap in ["\n", "\n\n"] {
            // The last quote is not of our mail, so only the heading's shape can tell.
            for quote in [quoted(&old), old.clone(), "Some older words\ng6\n".into()] {
                cases.push((format!("f6{gap}{heading}\n\n{quote}"), "f6"));
            }
        }
    }
    check(fresh_plain, cases);
}

#[test]
fn an_answer_may_stand_below_or_inside_a_marked_quote() {
    let (top, bottom) =
        SENT.split_once("Reply with").map(|(top, rest)| (quoted(top), quoted(&format!("Reply with{rest}")))).unwrap();
    check(
        fresh_plain,
        [
            (format!("{ATTRIBUTION}\n{top}{bottom}f6"), "f6"),
            (format!("{ATTRIBUTION}\n{top}f6\n{bottom}"), "f6"),
            (format!("{ATTRIBUTION}\n\nf6\n\n{top}{bottom}"), "f6"),
            (format!("Turnpost wrote:\n{top}\nf6\n\n{bottom}\n-- \nBob\ng6"), "f6"),
            (format!("Hello\n\n-- \nBob\n\n{ATTRIBUTION}\n{top}{bottom}\nf6"), "Hello\n\nf6"),
            (format!("b2\n\n{ATTRIBUTION}\n{top}\nf6\n{bottom}"), "b2\n\nf6"),
            (format!("f6\n\n{ATTRIBUTION}\n{top}{bottom}\nYour partner in tiles"), "f6\n\n?Your partner in tiles"),
            (
                format!("Hi Alice,\n{top}{bottom}\nf6\n\nYour partner in tiles"),
                "Hi Alice,\n\nf6\n\n?Your partner in tiles",
            ),
            (format!("{ATTRIBUTION}\n{top}> f6\n{bottom}"), "?f6"),
            (format!("{ATTRIBUTION}\n{top}{bottom}"), ""),
            (format!("{ATTRIBUTION}\n{}f6", quoted(SENT).replace("> ", "TP> ")), "f6"),
            (format!("{ATTRIBUTION}\n{}f6", quoted(SENT).replace("> ", "| ")), "f6"),
        ],
    );
}

#[test]
fn our_text_is_known_without_any_marks() {
    let inside = |typed: &str| SENT.replace("Reply with", &format!("{typed}\nReply with"));
    check(
        fresh_plain,
        [
            (SENT.to_owned(), ""),
            (format!("f6\n{SENT}"), "f6"),
            (format!("f6 {}", SENT.replace('\n', " ")), "f6"),
            (format!("{SENT}f6"), "f6"),
            (inside("f6"), "f6"),
            (format!("b2\n{}", inside("f6")), "b2\n\nf6"),
            (format!("f6\n\n{SENT}\ng6"), "f6"),
            (format!("f6\n>>> Turnpost <games@example.org> 12/25/26 9:15 AM >>>\n{SENT}"), "f6"),
            (SENT.split("Reply with").next().unwrap().to_owned() + "f6", "?f6"),
        ],
    );
}

#[test]
fn an_answer_inside_or_below_a_headed_quote_is_asked_about() {
    check(
        fresh_plain,
        [
            (format!("{HEADER_BLOCK}\n{SENT}\nf6"), "?f6"),
            (format!("{HEADER_BLOCK}\nf6\n\n{SENT}"), "?f6"),
            (format!("{HEADER_BLOCK}\n{}", SENT.replace("Reply with", "f6\nReply with")), "?f6"),
            (format!("{HEADER_BLOCK}\n{SENT}"), ""),
            (format!("resign\n\n{HEADER_BLOCK}\n{SENT}\ng6"), "resign"),
            (format!("f6\nPS: or header?\n{HEADER_BLOCK}\n{SENT}"), "f6\n?PS: or header?"),
        ],
    );
}

#[test]
fn a_line_in_a_quote_or_signature_is_a_stray_whatever_stands_above() {
    let inside = SENT.replace("Reply with", "f6\nReply with");
    for above in ["Hi Alice,", "Thanks", "See you at 5"] {
        for rest in [
            format!("{HEADER_BLOCK}\n{SENT}\nf6"),
            format!("{HEADER_BLOCK}\n{inside}"),
            format!("{HEADER_BLOCK}\n{}", inside.replace("To end", "alice has three pieces now\nTo end")),
            format!("{SENT}\nf6"),
            "Sent from my iPad\n\nf6".into(),
            "Cheers\nf6".into(),
        ] {
            let fresh = from_bob(&format!("\n{above}\n\n{rest}")).fresh_text(Some(SENT));
            let is_seen = fresh.strays.iter().chain(fresh.lines.iter().map(|line| &line.text)).any(|line| line == "f6");
            assert!(is_seen, "{above}\n{rest}");
        }
    }
}

#[test]
fn nothing_under_an_unfamiliar_heading_is_sure() {
    for heading in [
        "Ysgrifennodd Carol:",
        "Dydd Gwener, 25 Rhagfyr 2026, Carol:",
        "~~ Neges wreiddiol ~~",
        "[Earlier mail]",
        "Carol Example, 25.12.2026 09:15",
        "Oddi wrth: Carol\nPwnc: Cinio",
    ] {
        for quote in [String::new(), SENT.into()] {
            let fresh = from_bob(&format!("\nf6\n\n{heading}\nA private remark of some length\n{quote}"))
                .fresh_text(Some(SENT));
            let sure: Vec<_> =
                fresh.lines.iter().filter(|line| line.sure && !line.text.is_empty()).map(|line| &line.text).collect();
            assert_eq!(sure, ["f6"], "{heading}");
        }
    }
    assert_eq!(fresh_plain(&format!("f6\n\nTurnpost, 09:15\n{SENT}")), "f6\n\n?Turnpost, 09:15");
}

#[test]
fn what_may_be_a_heading_is_never_sure() {
    check(
        fresh_plain,
        [
            (format!("f6\nTurnpost ysgrifennodd:\n{}", quoted(SENT)), "f6\n?Turnpost ysgrifennodd:"),
            (format!("f6\n2026-12-25 09:15 Turnpost\n{}", quoted(SENT)), "f6\n?2026-12-25 09:15 Turnpost"),
            (format!("f6\nOriginal Message\n\n{HEADER_BLOCK}\n{SENT}"), "f6\n?Original Message"),
            (format!("f6\nFrom: Turnpost\nTo: Bob\n\n{SENT}"), "f6\n?From: Turnpost\n?To: Bob"),
            ("f6\nTurnpost wrote:\ng6".into(), "f6\n?Turnpost wrote:\n?g6"),
            ("f6\nOn Friday, Alice Example wrote:\nA secret".into(), "f6\n?On Friday, Alice Example wrote:\n?A secret"),
        ],
    );
}

#[test]
fn a_mail_that_we_cannot_compare_leaves_nothing_sure() {
    let lines = from_bob(&format!("\nf6\n\n{SENT}")).fresh_text(None).lines;
    assert_eq!(lines[0].text, "f6");
    assert!(lines.iter().all(|line| !line.sure || line.text.is_empty()));
    assert_eq!(shown(&from_bob(&format!("\nf6\n\n{HEADER_BLOCK}\n{SENT}")), None), "f6");
}

#[test]
fn the_moves_in_a_text_rendering_of_our_html_are_not_fresh() {
    let href = format!("mailto:games%2B{KEY}@example.org?subject=Re&body=g6");
    let (headline, footer) = (SENT.lines().next().unwrap(), SENT.split_once("-- \n").unwrap().1);
    for link in [format!("g6<{href}>\n"), format!("g6\n<{href}>\n"), format!("[g6]({href})\n"), "g6\n".into()] {
        let rendering = format!("{headline}\n[image: board]\nTap a move\n{}{footer}", link.repeat(5));
        check(
            fresh_plain,
            [
                (format!("f6\n\n{rendering}"), "f6"),
                (format!("f6\n\n{HEADER_BLOCK}\n{rendering}"), "f6"),
                (format!("{HEADER_BLOCK}\n{rendering}"), ""),
                (format!("{ATTRIBUTION}\n{}f6", quoted(&rendering)), "f6"),
                (rendering, ""),
            ],
        );
    }
}

#[test]
fn a_tapped_link_is_its_move() {
    check(
        fresh_plain,
        [
            (format!("f6\n\nReply key: {KEY}"), "f6"),
            (format!("f6 Reply key: {KEY}"), "f6"),
            (format!("help\n\nReply key: {KEY}\n"), "help"),
            (format!("f6\n\nReply key:\n{KEY}\n\nSent from my iPhone"), "f6"),
            (format!("f6\n\nReply key: {KEY}\n\nTake that\n-- \nBob"), "f6\n\nTake that"),
        ],
    );
}

#[test]
fn a_quoted_line_that_was_wrapped_leaves_no_move_behind() {
    let wrapped = quoted(SENT).replace("be f6", "be\nf6");
    let foreign = "> A line of some other mail, which is long enough that it has to wrap at\ng6\n> and more";
    check(fresh_plain, [(wrapped.clone(), ""), (format!("b2\n{wrapped}"), "b2"), (format!("f6\n{foreign}"), "f6")]);
}

#[test]
fn a_wrapped_sentence_does_not_end_in_a_move() {
    let sentence = "I have thought about it for a long time now, and I would never play\nf6";
    assert_eq!(fresh_plain(sentence), sentence.replace('\n', " "));
    assert_eq!(fresh(&part("text/plain; format=flowed", "Anything but \nf6\n\n-- \ng6")), "Anything but f6");
    assert_eq!(fresh(&part("text/plain; format=Flowed; DelSp=Yes", "g7 \ne5\n> so \n> g6")), "g7e5");
}

#[test]
fn a_phone_signature_is_dropped_even_if_glued_on() {
    let signatures = "Sent from my iPhone|Sent from my toaster|Get Outlook for Android<https://example.com/x>|\
        Sent with Proton Mail secure email.|Sent from Yahoo Mail on Android|Sent from Mail for Windows|\
        Sent via the Samsung Galaxy S24, a 5G smartphone|Von meinem iPad gesendet|Envoyé de mon iPhone|\
        Diese Nachricht wurde von meinem Android Mobiltelefon mit GMX Mail gesendet.|Enviado desde mi móvil|\
        Enviado do meu Galaxy|Inviato da iPhone|Verstuurd vanaf mijn iPhone|Skickat från min iPhone|\
        Lähetetty iPhonesta|Wysłane z iPhone'a|Отправлено из мобильной Почты Mail.ru|发自我的iPhone";
    for gap in ["\n\n", "\n", " ", ""] {
        check(fresh_plain, signatures.split('|').map(|signature| (format!("f6{gap}{signature}\n\ng6"), "f6")));
    }
    let verb_last =
        ["iPhoneから送信", "나의 iPhone에서 보냄", "iPhone'umdan gönderildi", "Outlook für iOS herunterladen"];
    check(fresh_plain, verb_last.map(|signature| (format!("f6\n\n{signature}"), "f6")));
    check(
        fresh_plain,
        [("f6\n\nAnfonwyd o fy iPhone", "f6\n\n?Anfonwyd o fy iPhone"), ("Sent from my iPad\n\nf6", "?f6")],
    );
}

#[test]
fn other_signatures_are_dropped_or_doubted() {
    check(
        fresh_plain,
        [
            ("f6\n--\nBob, room\n> a motto\ng6", "f6"),
            ("f6\n\nThis message is confidential. If you are not the\nintended recipient, please\ndelete", "f6"),
            ("f6\n\nThis email has been checked for viruses.\nwww.example.com", "f6"),
            ("f6\n\nKind regards,\nBob, room\ng6", "f6\n\n?Kind regards,"),
            (
                "f6\n\nMy sister would like a game as well\nsis@example.net",
                "f6\n\nMy sister would like a game as well\n?sis@example.net",
            ),
            ("f6\n\n______\nBob, room\ng6", "f6"),
            ("f6\n\nBob Example\nTel. +44 20 7946 0000", "f6\n\n?Bob Example\n?Tel. +44 20 7946 0000"),
            ("f6\nbob@example.net", "f6\n?bob@example.net"),
            ("Back tomorrow\n\nBob Example\nHead of tiles\nB2", "Back tomorrow\n\n?Bob Example\n?Head of tiles\n?B2"),
            ("Back tomorrow\nB", "Back tomorrow\n?B"),
            ("f6\n\nTiles Ltd, registered in England, no. 123", "f6"),
            ("Classification: Internal\n\nf6", "f6"),
            ("f6\n______\nb2", "f6\n\n?b2"),
            ("f6\n[image: cat.png]\nMy cat", "f6\n\nMy cat"),
        ],
    );
}

#[test]
fn a_banner_is_dropped() {
    let banners = [
        "CAUTION: This email originated from outside of the organization. Do not\nclick links or open attachments \
         unless you know that the content is\nsafe.\n\n",
        "[EXTERNAL]\n",
        "[External] ",
        "*** EXTERNAL EMAIL ***\n________\n",
        "[You don't often get email from bob@example.net. Learn why this is important]\n\n",
        "ACHTUNG: Diese E-Mail stammt von einem externen Absender.\n",
        "ATTENTION : ce message provient d'un expéditeur externe.\n\nNe cliquez sur aucun lien.\n\n",
        "注意：このメールは社外から送信されました。\n",
        "f6 and so on\nZjQcmQRYFpfptBannerStart\nMind how you go\nZjQcmQRYFpfptBannerEnd\n\n",
    ];
    check(fresh_plain, banners.map(|banner| (format!("{banner}f6"), "f6")));
}

#[test]
fn what_people_type_is_kept() {
    let typed = [
        "f6\nb2",
        "Hi Alice,\n\nf6\n\nThanks!",
        "f6\n\ngood luck",
        "Best\nf6",
        "My move:\nf6",
        "Hallo\n\nZug:\nf6",
        "f6\n\nHere is my news:\nWe have a dog now",
        "As a wise player wrote:\nNever hurry.\nf6",
        "PS: I am away until 3 January 2027\nf6",
        "f6\nSee you on 25.12.2026 at 10:30",
        "f6\nI was outside when your mail came",
        "f6\nMy phone is nearly flat",
        "f6\nIt is an honor, and I am confident",
        "f6\nI love my new iPhone!",
        "f6\n\nMy iPhone died on the train",
        "f6\n\nThe outlook is grim",
        "Hi Alice,\n\nGood luck\nf6",
        "d\nA fine column",
        "if a6 then b5\nif a5 then g6",
        "games\n\nataxx challenge carol@example.com -clock=10d+1d\nsignup bob s3cret bob@example.net",
        "Nice!\n\n24/18 13/11 13/11 06/05",
        "resign",
        "f6\n👨‍👩‍👧 ❤️",
    ];
    check(fresh_plain, typed.map(|text| (text, text)));
    check(fresh_plain, typed.map(|text| (format!("{text}\n{ATTRIBUTION}\n{}", quoted(SENT)), text)));
    check(fresh_plain, typed.map(|text| (format!("{text}\n{HEADER_BLOCK}\n{SENT}"), text)));
}

#[test]
fn lost_line_breaks_are_put_back() {
    let flat = |text: &str| text.replace('\n', " ");
    check(
        fresh_plain,
        [
            (format!(" f6    {ATTRIBUTION}  {} g6", flat(SENT)), "f6"),
            (format!("f6{ATTRIBUTION}{} g6", flat(SENT)), "f6"),
            (format!("f6 {}{} g6", flat(HEADER_BLOCK), flat(SENT)), "f6"),
            (format!("f6________________{HEADER_BLOCK}\n{SENT}g6"), "f6"),
            ("g7e5iPhoneから送信".into(), "g7e5"),
            (format!("f6  or b2        {ATTRIBUTION}  {}", flat(SENT)), "f6  or b2"),
            (format!("f6-------- Original message --------{}{}", flat(HEADER_BLOCK), flat(SENT)), "f6"),
        ],
    );
}

#[test]
fn a_line_is_normalised_for_commands() {
    check(
        normalise,
        [
            ("\u{feff}\u{a0}Ｆ６\u{200b}.", "F6."),
            ("g7 \t– e5\u{202c}", "g7 - e5"),
            ("challenge bob@example.net <mailto:Bob@example.net> −random", "challenge bob@example.net -random"),
            ("a@example.net<mailto:a@example.net>, b@example.net", "a@example.net, b@example.net"),
            ("a@example.net <mailto:b@example.net>", "a@example.net <mailto:b@example.net>"),
        ],
    );
}
