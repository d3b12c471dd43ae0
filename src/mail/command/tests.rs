use std::collections::HashSet;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::{order::Misread, *};
use crate::{
    domain::commands,
    games,
    mail::inbound::{Fresh, Line},
    text::Language,
};

fn read(line: &str, game: &str) -> Result<Order, Misread> {
    read_line(
        line,
        Context {
            game: games::find(game).and_then(games::sample),
            handles: &HashSet::new(),
            among_banter: true,
            language: Language::english(),
        },
    )
}

#[test]
fn a_move_survives_what_keyboards_do_to_it() {
    for (typed, meant) in [
        ("F6.", "F6"),
        ("  move  f6 ", "f6"),
        ("Play G7–F6!", "G7-F6"),
        ("Ｆ６。", "F6"),
        ("f6 #2", "f6"),
        ("\u{430}6", "a6"),
    ] {
        assert_eq!(read(typed, "ataxx").unwrap().act(), Some(&Act::Move(meant.into())), "{typed}");
    }
}

#[test]
fn a_login_is_told_from_a_move_of_several_words() {
    for (line, handle, meant) in [
        ("ataxx move 101 g7 to e5", None, "g7 to e5"),
        ("ataxx move 101 ann g7 e5", Some("ann"), "e5"),
        ("backgammon move 101 24/18 13/11", None, "24/18 13/11"),
        ("backgammon board 101 ann pw 24/18 13/11", Some("ann"), "24/18 13/11"),
        ("lines of action 101 b1b3", None, "b1b3"),
    ] {
        let order = read(line, "").unwrap();
        assert_eq!(
            (order.login.as_ref().map(|login| login.handle.as_str()), order.act()),
            (handle, Some(&Act::Move(meant.into())))
        );
        assert_eq!(order.holds_password(), handle.is_some());
    }
}

#[test]
fn a_password_is_taken_exactly_as_typed() {
    for line in ["signoff ann Pass:word!.", "vacation 3 -as=ann:Pass:word!."] {
        assert_eq!(read(line, "").unwrap().login.unwrap().password.0, "Pass:word!.");
    }
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Whatever is typed, nothing panics, and no request would play two moves on the board.
    #[test]
    fn any_mail_plays_at_most_one_move(lines in prop::collection::vec(prop::collection::vec(word(), 0..7), 1..5)) {
        let lines: Vec<_> = lines.into_iter().map(|words| Line { text: words.join(" "), sure: true }).collect();
        let context = Context { game: games::sample(games::find("ataxx").unwrap()), handles: &HashSet::new(), among_banter: true, language: Language::english() };
        let fresh = Fresh { lines: lines[1..].to_vec(), ..Fresh::default() };
        let request = Request::read(&lines[0].text, &fresh, context, Occasion { is_reply: true, ..Occasion::default() });
        let is_move = |order: &&Order| matches!(order.command, Command::AtBoard { name: None, act: Act::Move(_), .. });
        prop_assert!(request.independent || request.orders.iter().flatten().filter(is_move).count() <= 1);
    }
}

fn word() -> impl Strategy<Value = String> {
    let known: Vec<_> = commands::all_names()
        .chain(["ataxx", "a6", "b6", "then", "101", "101:", "#2", "-as=a:b", "vs", "a@b.test"])
        .collect();
    prop_oneof![4 => prop::sample::select(known).prop_map(str::to_owned), 2 => "[ab][67]", 1 => "\\PC{0,4}"]
}
