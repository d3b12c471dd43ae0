//! `turnpost replay`: play moves offline and print the board.

use std::{io::Write, process::ExitCode};

use anyhow::{Context, anyhow};

use crate::{
    domain::board::Opening,
    games, render,
    rules::{Action, Game, Kind, OptionError, Options, Status, Viewer},
    text::nearest::nearest,
};

#[derive(clap::Args)]
pub struct Args {
    /// Print the state of the game as JSON
    #[arg(long)]
    json: bool,

    /// The game, such as ataxx
    game: String,

    /// The game's options (-size=9, -players=3, -moves=e4,e5), then the moves. Where dice are due, give the roll: 31 or 3-1
    #[arg(value_name = "OPTIONS AND MOVES", allow_hyphen_values = true)]
    words: Vec<String>,
}

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    // After the first move, clap takes every word for another.
    let json = args.words.extract_if(.., |word| word == "--json").count() > 0 || args.json;
    let game = replay(&args.game, &args.words)?;
    let report = if json { state(&game).to_string() } else { picture(&game) };
    writeln!(std::io::stdout(), "{report}").context("cannot write to standard output")?;
    Ok(ExitCode::SUCCESS)
}

pub fn find_game(name: &str) -> anyhow::Result<&'static Kind> {
    let names: Vec<_> = games::all().map(|kind| kind.about.name).collect();
    games::find(name).ok_or_else(|| anyhow!("there is no game {name:?}; {}", hint("", name, &names)))
}

fn replay(name: &str, words: &[String]) -> anyhow::Result<Game> {
    let kind = find_game(name)?;
    let (options, moves): (Vec<_>, Vec<_>) = words.iter().map(String::as_str).partition(|word| word.starts_with('-'));
    let mut game = start(kind, options)?;
    for word in moves {
        let ply = game.plies() + 1;
        if game.status() == Status::Chance {
            game.apply(Action::Chance(word.into())).map_err(|error| anyhow!("{error}, and not {word:?}"))?;
            game.advance();
        } else {
            game.play(word).with_context(|| format!("cannot play {word:?} as move {ply}"))?;
        }
    }
    Ok(game)
}

fn start(kind: &'static Kind, mut words: Vec<&str>) -> anyhow::Result<Game> {
    let about = kind.about;
    let players = words.extract_if(.., |word| word.starts_with("-players=")).last();
    let seats = match players.and_then(|word| word.strip_prefix("-players=")) {
        Some(number) => number.parse().map_err(|_| anyhow!("-players takes a number"))?,
        None => *about.sides.start(),
    };
    let opening = words.extract_if(.., |word| word.starts_with("-moves=")).last();
    let options = Options::resolve(about.options, &words, &mut rand::rng()).map_err(|error| match &error {
        OptionError::Unknown(name) => {
            let names: Vec<_> = about.options.iter().map(|spec| spec.name).chain(["players", "moves"]).collect();
            anyhow!("{error} in {}; {}", about.title, hint("-", name, &names))
        }
        _ => error.into(),
    })?;
    let mut game = kind.start(seats, &options)?;
    if let Some(list) = opening.and_then(|word| word.strip_prefix("-moves=")) {
        Opening::read(list).and_then(|opening| opening.play(&mut game)).map_err(|why| anyhow!("{why}"))?;
    }
    Ok(game)
}

fn hint(prefix: &str, typed: &str, names: &[&str]) -> String {
    match nearest(typed, names.iter().copied()) {
        Some(name) => format!("did you mean {prefix}{name}?"),
        None => format!("choose from {prefix}{}", names.join(&format!(", {prefix}"))),
    }
}

fn state(game: &Game) -> serde_json::Value {
    serde_json::json!({
        "over": game.outcome().is_some(),
        "plies": game.plies(),
        "to_move": game.to_move(),
        "winners": game.winners(),
        "legal_moves": game.legal_moves(),
    })
}

fn picture(game: &Game) -> String {
    let diagram = game.reveal(Viewer::Public).diagram();
    let captions = render::Captions::in_english(&diagram);
    let name = |seat| captions.sides[game.side_of(seat)].colour.as_str();
    let state = match game.status() {
        Status::Turn(seat) | Status::Stuck(seat) => format!("{} to move.", name(seat)),
        Status::Together(seats) => {
            format!("{} to move.", seats.into_iter().map(name).collect::<Vec<_>>().join(" and "))
        }
        Status::Chance => "A roll or a deal is due.".into(),
        Status::Over(outcome) => {
            let reason = outcome.reason.as_ref().map(ToString::to_string).unwrap_or_default();
            match game.winners().into_iter().map(name).collect::<Vec<_>>()[..] {
                [] => format!("A draw: {reason}."),
                [winner] => format!("{winner} wins: {reason}."),
                ref winners => format!("{} win: {reason}.", winners.join(" and ")),
            }
        }
    };
    let prompt =
        game.prompt().map(|prompt| format!("\n{}", textwrap::fill(&prompt.to_string(), 72))).unwrap_or_default();
    format!("{}\n{state}{prompt}", render::text(&diagram, &captions, &[]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replayed(line: &str) -> Result<serde_json::Value, String> {
        let words: Vec<_> = line.split(' ').map(String::from).collect();
        replay(&words[0], &words[1..]).map(|game| state(&game)).map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn a_finished_game_has_winners_and_no_moves() {
        let over = serde_json::json!({"over": true, "plies": 3, "to_move": null, "winners": [0], "legal_moves": []});
        assert_eq!(replayed("CaptureGo d4 g7 e3"), Ok(over));
    }

    #[test]
    fn set_moves_come_before_the_others() {
        assert_eq!(replayed("chess f4 -moves=1.e4,e5").unwrap(), replayed("chess e4 e5 f4").unwrap());
        assert!(replayed("chess -moves=e4,e4").unwrap_err().starts_with("Move 2 of"));
    }

    #[test]
    fn mistakes_are_named() {
        for (line, error) in [
            ("atax", "there is no game \"atax\"; did you mean ataxx?"),
            ("ataxx -layuot=dot", "there is no option -layuot in Ataxx; did you mean -layout?"),
            ("ataxx -q", "there is no option -q in Ataxx; choose from -layout, -stuck, -players, -moves"),
            ("ataxx -players=3", "Ataxx is for 2 players"),
            ("atarigo -size=20", "-size takes a number from 5 to 19"),
            ("ataxx b6 b6", "cannot play \"b6\" as move 2: b6 is already taken"),
        ] {
            assert_eq!(replayed(line).unwrap_err(), error);
        }
    }

    #[test]
    fn rolls_are_two_dice() {
        let moves = |roll| replayed(&format!("backgammon {roll}")).map(|state| state["legal_moves"].clone());
        assert!(moves("31").is_ok() && moves("31") == moves("3-1"));
        for roll in ["70", "3", "3+1"] {
            assert_eq!(moves(roll), Err(format!("dice are due, such as 31 or 3-1, and not {roll:?}")));
        }
    }
}
