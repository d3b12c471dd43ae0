//! The Go Text Protocol, version 2. Each request sets the board out afresh, so an undo or another board needs no care.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::{
    analysis::{Analysis, Score, replay},
    process::{Process, quoted},
};
use crate::{
    games::go::Go,
    rules::{Action, Game, Side, Viewer},
};

/// By side.
const COLOURS: [&str; 2] = ["b", "w"];
/// Captures the dead stones before it passes.
const CLEAN_UP: &str = "kgs-genmove_cleanup";

/// Sends the operator's commands, and gives the engine's name.
pub fn greet(process: &mut Process, options: &[(String, String)]) -> Result<Option<String>> {
    let name = [ask(process, "name").context("asked `name`")?, ask(process, "version")?];
    for (command, arguments) in options {
        require(process, &format!("{command} {arguments}"))?;
    }
    Ok(Some(name.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|name| !name.trim().is_empty()))
}

/// Whether the position is one that GTP can ask about. It has no words for our way of agreeing on the count.
pub fn can_ask_about(game: &Game) -> bool {
    !game.rules::<Go>().is_some_and(Go::is_scoring)
}

/// `None` if the dead stones must be captured, and the engine does not know how to be told so.
pub fn analyse(process: &mut Process, game: &Game, time: Duration, with_score: bool) -> Result<Option<Analysis>> {
    let side = game.side_of(game.to_move().context("nobody is to move")?);
    let was_disputed = set_out(process, game)?;
    // GTP cannot say less than a second. An engine then takes its time from its own command line.
    if time.as_secs() > 0 {
        ask(process, &format!("time_settings 0 {} 1", time.as_secs()))?.ok();
    }
    let estimate = if with_score { ask(process, "estimate_score")?.ok() } else { None };
    let score = estimate.and_then(|estimate| read_score(&estimate, side));
    // After a dispute, two passes end the game with every stone alive.
    let answer = if was_disputed {
        let Ok(answer) = ask(process, &format!("{CLEAN_UP} {}", COLOURS[side]))? else { return Ok(None) };
        answer
    } else {
        require(process, &format!("genmove {}", COLOURS[side]))?
    };
    match game.read(&answer) {
        _ if answer.eq_ignore_ascii_case("resign") => Ok(Some(Analysis { line: Vec::new(), score })),
        Ok(Action::Move(notation)) => Ok(Some(Analysis { line: vec![notation], score })),
        _ => Err(anyhow!("it played {}, which is not a legal move", quoted(&answer))),
    }
}

/// Says whether play has gone on after a count.
fn set_out(process: &mut Process, game: &Game) -> Result<bool> {
    require(process, &format!("boardsize {}", game.observe(Viewer::Public).diagram().grid.width))?;
    require(process, "clear_board")?;
    if let Some(start) = game.rewound(0).rules::<Go>() {
        let rules = if game.options().text("rules") == "japanese" { "japanese" } else { "chinese" };
        ask(process, &format!("kgs-rules {rules}"))?.ok();
        require(process, &format!("komi {}", game.options().text("komi")))?;
        for (point, side) in start.pieces().iter() {
            require(process, &format!("play {} {}", COLOURS[side], start.pieces().grid.name(point)))?;
        }
    }
    let mut was_disputed = false;
    replay(game, |before, notation| {
        match before.to_move().filter(|_| can_ask_about(before)) {
            Some(seat) => _ = require(process, &format!("play {} {notation}", COLOURS[before.side_of(seat)]))?,
            None => was_disputed = true,
        }
        Ok(())
    })?;
    Ok(was_disputed)
}

/// From GNU Go's `W+3.5 (upper bound: …)`.
fn read_score(estimate: &str, side: Side) -> Option<Score> {
    let (leader, lead) = estimate.split(' ').next()?.split_once('+')?;
    let lead = (100.0 * lead.parse::<f32>().ok()?.clamp(0.0, 1000.0)).round() as i32;
    Some(Score::Hundredths(if leader.eq_ignore_ascii_case(COLOURS[side]) { lead } else { -lead }))
}

fn require(process: &mut Process, command: &str) -> Result<String> {
    ask(process, command)?.map_err(|why| anyhow!("it refused `{command}`, saying {}", quoted(&why)))
}

/// The first line of the answer. The inner error is a refusal, which leaves the engine fit for more.
fn ask(process: &mut Process, command: &str) -> Result<Result<String, String>> {
    process.tell(command);
    loop {
        let line = process.hear()?;
        if let Some(answer) = line.strip_prefix('=') {
            return Ok(Ok(answer.trim().into()));
        } else if let Some(why) = line.strip_prefix('?') {
            return Ok(Err(why.trim().into()));
        }
    }
}
