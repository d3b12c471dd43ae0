use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::*;

const PIECES: &[&str] = &[
    "\n",
    "\n\n",
    " ",
    "  ",
    "> ",
    "-- ",
    "-----",
    "f6",
    ":",
    "@",
    "é",
    "İ",
    "\u{301}",
    "\u{200b}",
    "\0",
    "ﷺ",
    "<div>",
    "</div>",
    "<blockquote>",
    "<br>",
    "<table>",
    "<mailto:",
    ">",
    "[EXTERNAL]",
    "Reply key: ",
    "Sent from my iPhone",
    KEY,
    SENT,
    ATTRIBUTION,
    HEADER_BLOCK,
];

fn typed() -> impl Strategy<Value = String> {
    let line = select(&["f6", "b2", "resign", "yes", "help", "good luck", "That was close!", "if a6 then b5"][..]);
    prop::collection::vec(line, 1..4).prop_map(|lines| lines.join("\n"))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_jumble_gives_clean_lines_without_a_key(
        pieces in prop::collection::vec(select(PIECES), 0..24),
        kind in select(&["text/plain", "text/plain; format=flowed", "text/html"][..]),
        sent in prop::option::of(Just(SENT)),
    ) {
        for line in from_bob(&part(kind, &pieces.concat())).fresh_text(sent).lines {
            prop_assert!(!line.text.to_lowercase().contains(KEY) && !line.text.contains(char::is_control));
            prop_assert_eq!(line.text.trim(), &line.text);
        }
    }

    #[test]
    fn what_was_typed_survives_any_rewrapping_of_our_text(
        typed in typed(),
        width in 20_usize..120,
        mark in select(&["", "> ", ">> ", "| ", "\t"][..]),
        above in any::<bool>(),
        one_paragraph in any::<bool>(),
    ) {
        let text = if one_paragraph { SENT.replace('\n', " ") } else { SENT.into() };
        let quote = textwrap::indent(&textwrap::fill(&text, width), mark);
        let body = if above { format!("{typed}\n{quote}") } else { format!("{quote}\n{typed}") };
        prop_assert_eq!(fresh_plain(&body), typed, "{}", body);
    }

    #[test]
    fn a_damaged_mail_keeps_its_sender(damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..12)) {
        let forms = [part("text/plain; charset=utf-8", &quoted(SENT)), part("text/html", "<p>f6</p>")];
        let mut entity = multipart("alternative", &forms).into_bytes();
        for (at, byte) in damage {
            *at.get_mut(&mut entity) = byte;
        }
        let mail = person([FROM.as_bytes(), b"Subject: x\n", &entity].concat());
        prop_assert_eq!(mail.from.as_str(), "bob@example.net");
        prop_assert!(!shown(&mail, Some(SENT)).contains(KEY));
    }

    #[test]
    fn normalising_leaves_single_spaces_and_no_controls(line in "\\PC{0,20}[\\s\\x00-\\x1f]{0,4}\\PC{0,20}") {
        let normal = normalise(&line);
        prop_assert!(!normal.contains("  ") && !normal.contains(char::is_control) && normal.trim() == normal);
    }
}
