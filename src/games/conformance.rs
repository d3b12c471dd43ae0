//! What holds for every game in the registry. This shows consistency only: each game also has cases from outside.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{all, brief, find, help, sealed_cards, testing, touch_tests::assert_playable_by_touch};
use crate::{
    render,
    rules::{Action, Game, Kind, MoveError, Observation, Options, Seat, Values, Viewer},
    search::Level,
    text,
};

const LONGEST_GAME: usize = 5000;

/// Each game for each number of players, and with each listed or extreme value of each option.
fn variants(kind: &'static Kind, rng: &mut StdRng) -> Vec<Game> {
    let about = kind.about;
    let mut settings: Vec<_> = about.seat_counts().map(|seats| (seats, Vec::new())).collect();
    for spec in about.options {
        let values = match &spec.values {
            Values::Number(range) | Values::Size(range) => vec![range.start().to_string(), range.end().to_string()],
            Values::Choice(choices) => choices.iter().map(|&choice| choice.into()).collect(),
            Values::Shorthand(..) => vec![String::new()],
            Values::Cased { .. } | Values::Dependent { .. } => Vec::new(),
            Values::Custom { resolve, .. } => resolve("random", rng).into_iter().collect(),
        };
        let unusual = values.into_iter().filter(|value| value.is_empty() || value != spec.default);
        settings.extend(unusual.map(|value| (*about.sides.start(), vec![format!("-{}={value}", spec.name)])));
    }
    let start = |(seats, words): (usize, Vec<String>)| {
        let options = Options::resolve(about.options, &words, rng).unwrap();
        assert_eq!(Options::resolve(about.options, &options.words(about.options), rng), Ok(options.clone()));
        kind.start(seats, &options).unwrap()
    };
    settings.into_iter().map(start).collect()
}

/// Plays at random to the end, showing `look` each position in which someone is to move.
fn play_out(game: &mut Game, rng: &mut StdRng, mut look: impl FnMut(&Game, &[String], &mut StdRng)) {
    game.advance_with_chance(rng);
    while let Some(seat) = game.to_move() {
        assert!(game.plies() < LONGEST_GAME, "{} goes on and on", game.kind().about.name);
        let moves = game.legal_moves();
        look(game, &moves, rng);
        // Where players end the game by agreeing to, chance alone would take very long.
        let closing = moves.iter().find(|text| game.plies() > 200 && ["pass", "accept"].contains(&text.as_str()));
        // Nor does chance ever make a hand of rummy.
        let guided = (game.kind().about.name == "ginrummy" && game.plies() > 40).then(|| {
            let chosen = super::bot(game.kind()).choose(&game.observe(seat), Level::new(2).unwrap(), 7);
            chosen.unwrap().notation().unwrap().to_owned()
        });
        let text = guided.as_ref().or(closing).or(moves.choose(rng)).expect("whoever is to move has a move");
        let played = game.record(game.move_of(seat, text.clone()));
        played.unwrap_or_else(|error| panic!("{}: {text}: {error}", game.kind().about.name));
        game.advance_with_chance(rng);
    }
}

fn assert_moves_read_back(game: &Game, moves: &[String], rng: &mut StdRng) {
    let name = game.kind().about.name;
    assert_eq!(moves.iter().collect::<std::collections::HashSet<_>>().len(), moves.len(), "{name} repeats a move");
    let answers = game.question().map(|answers| (answers.accept, answers.decline)).unzip();
    let typed = |word| game.read(word).ok().and_then(|action| action.notation().map(String::from));
    assert_eq!((answers.0, answers.1.flatten()), (typed("accept"), typed("decline")), "{name}");
    assert!(game.main_moves().iter().all(|text| moves.contains(text)), "{name}");
    for text in moves.sample(rng, 100) {
        assert_eq!(game.read(text), Ok(game.move_of(game.to_move().unwrap(), text.clone())), "{name}");
        // In algebraic notation `bxc3` is a pawn's move, and `Bxc3` a bishop's.
        let case_counts = text.starts_with('b') && game.read("Nbxc3") != Err(MoveError::Unreadable);
        assert!(case_counts || game.read(&text.to_uppercase()) == game.read(text), "{name}: {text} in capitals");
        game.clone().play(text).unwrap();
    }
}

fn assert_board_fits(game: &Game) {
    let name = game.kind().about.name;
    for seat in Seat::all(game.seats()) {
        let diagram = game.observe(seat).diagram();
        assert_eq!(diagram.panels.len(), game.seats(), "{name}");
        let cells = diagram.pieces.iter().map(|piece| piece.0).chain(diagram.marks.iter().map(|mark| mark.0));
        assert!(cells.into_iter().all(|cell| diagram.grid.contains(cell)), "{name} draws outside its grid");
        // The renderer cuts lines at 72 columns and turns other characters into question marks.
        let captions = render::Captions::new(&diagram, |phrase| text::word(phrase, None)).unwrap();
        let text = render::text(&diagram, &captions, &vec!["a-handle-of-twenty-c".into(); game.seats()]);
        assert!(text.lines().all(|line| line.len() < 72 && !line.contains('?')), "{name}:\n{text}");
    }
}

fn assert_chatter_is_unreadable(game: &Game) {
    let chatter = "|hi|Thanks|good game|no|ok|bob|b2 looks good|see you at 5|:-)|--|?|2026|100%|bad|face|dead right|é";
    let is_doubled = game.question().is_some_and(|answers| answers.decline.is_some());
    for text in chatter.split('|').filter(|&text| !(is_doubled && text == "no")) {
        assert_eq!(game.read(text), Err(MoveError::Unreadable), "{}: {text}", game.kind().about.name);
    }
}

#[test]
fn random_games_are_consistent_and_end() {
    for kind in testing::under_test() {
        let rng = &mut StdRng::seed_from_u64(7);
        for (variant, mut game) in variants(kind, rng).into_iter().enumerate() {
            // The close look is what takes time, so the usual form of a game gets most of it.
            let looks_at = |turn: usize| if variant == 0 { turn.is_power_of_two() } else { [1, 8, 64].contains(&turn) };
            let mut turns = 0_usize;
            play_out(&mut game, rng, |game, moves, rng| {
                turns += 1;
                if looks_at(turns) {
                    assert_moves_read_back(game, moves, rng);
                    assert_board_fits(game);
                    assert_playable_by_touch(game, &mut StdRng::seed_from_u64(turns as u64));
                    game.prompt().inspect(|prompt| _ = text::word(prompt, None).unwrap());
                    assert_chatter_is_unreadable(game);
                }
            });
            let has_chance = game.log().iter().any(|(_, action)| matches!(action, Action::Chance(_)));
            assert_eq!(has_chance, kind.about.has_chance, "{}", kind.about.name);
            let outcome = game.outcome().unwrap();
            assert!(outcome.places.len() == game.seats() && outcome.places.contains(&0));
            assert!(!text::word(&outcome.reason.unwrap(), None).unwrap().is_empty());
            assert_board_fits(&game);
            assert_chatter_is_unreadable(&game);
            assert!(game.read(game.last_move().unwrap()).is_err() && game.legal_moves().is_empty());

            let reloaded = game.rewound(game.log().len());
            assert_eq!(
                (reloaded.status(), reloaded.observe(Viewer::Public).diagram()),
                (game.status(), game.observe(Viewer::Public).diagram())
            );
        }
    }
}

#[test]
fn whoever_leaves_comes_last_and_never_moves_again() {
    let rng = &mut StdRng::seed_from_u64(7);
    let kinds = testing::under_test().into_iter().chain([&sealed_cards::KIND]);
    for (kind, seats) in kinds.flat_map(|kind| kind.about.seat_counts().map(move |seats| (kind, seats))) {
        for leaver in Seat::all(seats) {
            let mut game = testing::start(&format!("{} -players={seats}", kind.about.name));
            game.apply(Action::Leave(leaver)).unwrap();
            play_out(&mut game, rng, |game, _, _| assert!(!game.movers().contains(&leaver)));
            assert_eq!(game.outcome().unwrap().places[leaver], seats - 1, "{}", kind.about.name);
        }
    }
}

type Observe = fn(&Game, Viewer) -> Observation<'_>;

/// The public, and every seat but one.
fn all_but(seat: Seat, game: &Game) -> impl Iterator<Item = Viewer> {
    Seat::all(game.seats()).filter(move |&other| other != seat).map(Viewer::Seat).chain([Viewer::Public])
}

/// Whether anyone else can tell which move a seat has sealed, even by looking at their copy from that seat.
fn shows_a_sealed_move(game: &Game, moves: &[String], observe: Observe) -> bool {
    let seat = game.to_move().unwrap();
    let sealed = moves.iter().take(4).filter_map(|text| {
        let mut after = game.clone();
        after.apply(game.move_of(seat, text.clone())).unwrap();
        (after.round() == game.round() && after.movers() == game.movers()[1..]).then_some(after)
    });
    let sealed: Vec<_> = sealed.filter(|after| !after.movers().is_empty()).collect();
    let known = |game: &Game, viewer| {
        let seen = observe(game, viewer);
        (seen.diagram(), seen.reveal(seat).diagram(), seen.log().to_vec(), seen.legal_moves(), seen.prompt())
    };
    sealed.windows(2).any(|pair| all_but(seat, game).any(|viewer| known(&pair[0], viewer) != known(&pair[1], viewer)))
}

/// Plays a game out, and says what was given away. Only the game knows what its secrets are, so of those it asks no
/// more than that each seat, at the start of some turn or round, sees something that nobody else's copy holds.
fn leaks(mut game: Game, observe: Observe, rng: &mut StdRng) -> Vec<&'static str> {
    let (mut shows_moves, mut has_a_secret, mut waiting) = (false, vec![false; game.seats()], 0);
    play_out(&mut game, rng, |game, moves, _| {
        shows_moves |= shows_a_sealed_move(game, moves, observe);
        let starts_a_round = game.movers().len() >= std::mem::replace(&mut waiting, game.movers().len());
        for seat in Seat::all(game.seats()).filter(|_| starts_a_round) {
            let own = observe(game, seat.into()).diagram();
            has_a_secret[seat] = has_a_secret[seat]
                || all_but(seat, game).all(|viewer| observe(game, viewer).reveal(seat).diagram() != own);
        }
    });
    let shows_secrets = game.kind().about.has_secrets && has_a_secret.contains(&false);
    [shows_secrets.then_some("secrets"), shows_moves.then_some("sealed moves")].into_iter().flatten().collect()
}

#[test]
fn secrets_and_sealed_moves_are_kept() {
    let rng = &mut StdRng::seed_from_u64(7);
    for kind in testing::under_test().into_iter().chain([&sealed_cards::KIND]).filter(|kind| !kind.about.is_open()) {
        for game in variants(kind, rng) {
            assert_eq!(leaks(game, |game, viewer| game.observe(viewer), rng), [""; 0], "{}", kind.about.name);
        }
    }
}

#[test]
fn a_game_that_hides_nothing_is_caught() {
    let (game, rng) = (sealed_cards::KIND.start(3, &Options::default()).unwrap(), &mut StdRng::seed_from_u64(7));
    assert_eq!(leaks(game, |game, viewer| game.reveal(viewer), rng), ["secrets", "sealed moves"]);
}

#[test]
fn every_name_finds_its_own_game() {
    for kind in all() {
        for name in kind.about.aliases.iter().chain([&kind.about.name]) {
            assert!(std::ptr::eq(find(&name.to_uppercase()).unwrap(), kind), "{name}");
        }
    }
}

#[test]
fn help_pages_teach_the_game() {
    for kind in testing::under_test() {
        let (name, page) = (kind.about.name, help(kind));
        assert!(page.starts_with(&format!("# {}\n\n", kind.about.title)), "{name} opens with its title");
        assert!(brief(kind).contains('`'), "{name}: the first paragraph shows how to write a move");
        for spec in kind.about.options {
            // A shorthand stands for the option that it sets.
            let setters = kind.about.options.iter().filter(|other| match other.values {
                Values::Shorthand(target, _) if target == spec.name => true,
                _ => other.name == spec.name,
            });
            assert!(
                setters.into_iter().any(|each| page.contains(&format!("`-{}", each.name))),
                "{name} -{}",
                spec.name
            );
        }
        let fences: Vec<_> = page.split("```").skip(1).step_by(2).filter_map(|fence| fence.split_once('\n')).collect();
        for wanted in ["board", "moves"] {
            assert!(fences.iter().any(|(info, _)| info.starts_with(wanted)), "{name} has no {wanted} example");
        }
        for (info, body) in fences {
            assert!(body.is_ascii() && body.lines().all(|line| line.len() <= 68), "{name}:\n{body}");
            if let Some(options) = info.strip_prefix("moves") {
                assert!(testing::played(&format!("{name} {options}"), body).plies() > 0, "{name}");
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn junk_is_refused_or_is_a_listed_move(junk in r"([a-uKQNO]?[0-9]{0,3}[-x/ =*(,]?){1,4}|\PC{0,12}") {
        let rng = &mut StdRng::seed_from_u64(7);
        for kind in testing::under_test() {
            let mut game = super::sample(kind).unwrap().clone();
            game.advance_with_chance(rng);
            match game.read(&junk) {
                Ok(Action::Move(text)) => prop_assert!(game.legal_moves().contains(&game.steps(&text)[0].into()), "{}", kind.about.name),
                Ok(_) => {}
                Err(refusal) => prop_assert!(text::word(&refusal.phrase(), None).is_ok(), "{refusal}"),
            }
            for spec in kind.about.options {
                let options = Options::resolve(kind.about.options, &[format!("-{}={junk}", spec.name)], rng);
                if let Ok(game) = options.and_then(|options| kind.start(game.seats(), &options)) {
                    prop_assert_eq!(game.outcome(), None);
                }
            }
        }
    }
}
