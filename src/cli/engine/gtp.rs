//! The Go Text Protocol, version 2, for Atari Go.

use std::{io::Write, time::Duration};

use anyhow::{Context, bail, ensure};
use rand::{SeedableRng, rngs::SmallRng};

use super::start;
use crate::{
    games::atarigo::AtariGo,
    render,
    rules::{MoveError, Rules, Side, Status},
    search::{Budget, Effort, Strategy},
};

const COMMANDS: &str = "protocol_version name version known_command list_commands quit boardsize clear_board komi \
                        play genmove undo showboard final_score time_settings time_left";

struct Session {
    options: Vec<String>,
    game: AtariGo,
    earlier: Vec<AtariGo>,
    default_time: Duration,
    /// For each side's next move.
    times: [Duration; 2],
}

pub fn serve(
    options: Vec<String>,
    movetime: Duration,
    input: impl Iterator<Item = String>,
    mut output: impl Write,
) -> anyhow::Result<()> {
    let game = start(&options)?;
    let mut session = Session { options, game, earlier: Vec::new(), default_time: movetime, times: [movetime; 2] };
    for line in input {
        let line = line.split('#').next().unwrap_or_default().to_lowercase();
        let words: Vec<_> = line.split_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => continue,
            [id, words @ ..] if id.parse::<u32>().is_ok() => (*id, words),
            words => ("", words),
        };
        match session.obey(words) {
            Ok(answer) => write!(output, "={id} {answer}\n\n")?,
            Err(error) => write!(output, "?{id} {error}\n\n")?,
        }
        output.flush()?;
        if words == ["quit"] {
            break;
        }
    }
    Ok(())
}

impl Session {
    fn obey(&mut self, words: &[&str]) -> anyhow::Result<String> {
        let known = |name: &str| COMMANDS.split(' ').any(|command| command == name);
        match *words {
            ["protocol_version"] => return Ok("2".into()),
            ["name"] => return Ok("Turnpost".into()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", name] => return Ok(known(name).to_string()),
            ["list_commands"] => return Ok(COMMANDS.replace(' ', "\n")),
            ["genmove", colour] => return self.generate(side(colour)?),
            ["showboard"] => return Ok(self.board()),
            ["final_score"] => return Ok(["B+", "W+"][self.winner().context("cannot score")?].into()),
            ["quit"] => {}
            ["komi", komi] => ensure!(komi.parse::<f32>().is_ok(), "syntax error"),
            ["clear_board"] => (self.game, self.earlier) = (start(&self.options)?, Vec::new()),
            ["boardsize", size] => {
                let others = self.options.iter().filter(|word| !word.to_lowercase().contains("size=")).cloned();
                let options: Vec<_> = others.chain([format!("-size={}", number(size)?)]).collect();
                (self.game, self.earlier) = (start(&options).ok().context("unacceptable size")?, Vec::new());
                self.options = options;
            }
            ["play", colour, point] => self.play(side(colour)?, point)?,
            ["undo"] => self.game = self.earlier.pop().context("cannot undo")?,
            ["time_settings", main, period, stones] => {
                let time = match (number(main)?, number(period)?, number(stones)?) {
                    (_, 1.., 0) | (0, 0, _) => self.default_time,
                    (main, period, stones) => pace(main, 0).max(pace(period, stones)),
                };
                self.times = [time; 2];
            }
            ["time_left", colour, time, stones] => self.times[side(colour)?] = pace(number(time)?, number(stones)?),
            [name, ..] if known(name) => bail!("syntax error"),
            _ => bail!("unknown command"),
        }
        Ok(String::new())
    }

    fn winner(&self) -> Option<Side> {
        let Status::Over(outcome) = self.game.status() else { return None };
        outcome.winners().first().copied().map(Side)
    }

    /// The protocol lets either colour move at any time.
    fn facing(&self, turn: Side) -> AtariGo {
        AtariGo { turn, ..self.game.clone() }
    }

    fn play(&mut self, side: Side, point: &str) -> anyhow::Result<()> {
        ensure!(self.winner().is_none(), "illegal move: the game is over");
        ensure!(point != "pass", "illegal move: nobody may pass in Atari Go");
        let mut game = self.facing(side);
        match game.read(point) {
            Ok(point) => game.play(&point),
            Err(MoveError::Unreadable) => bail!("syntax error"),
            Err(rule) => bail!("illegal move: {rule}"),
        }
        self.earlier.push(std::mem::replace(&mut self.game, game));
        Ok(())
    }

    fn generate(&mut self, side: Side) -> anyhow::Result<String> {
        if let Some(winner) = self.winner() {
            return Ok(if winner == side { "pass" } else { "resign" }.into());
        }
        let mut effort = Effort::full(Budget::unlimited().within(self.times[side]));
        let thought = AtariGo::think(&self.facing(side), &mut effort, &mut SmallRng::from_rng(&mut rand::rng()));
        let Some(thought) = thought else { return Ok("resign".into()) };
        self.play(side, &thought.best)?;
        Ok(thought.best.to_uppercase())
    }

    /// An empty line would end the answer.
    fn board(&self) -> String {
        let text = render::english_text(&self.game.diagram(Side::FIRST), &[]);
        text.lines().filter(|line| !line.trim().is_empty()).flat_map(|line| ["\n", line]).collect()
    }
}

fn side(colour: &str) -> anyhow::Result<Side> {
    let names = [["b", "black"], ["w", "white"]];
    Side::all(2).find(|&side| names[side].contains(&colour)).context("syntax error")
}

fn number(text: &str) -> anyhow::Result<u32> {
    text.parse().ok().context("syntax error")
}

/// The time for one move, with so many seconds for so many stones, or for the whole game if for none.
fn pace(seconds: u32, stones: u32) -> Duration {
    Duration::from_secs(seconds.into()) * 9 / 10 / if stones == 0 { 20 } else { stones }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn talk(script: &str) -> Vec<String> {
        let mut output = Vec::new();
        serve(Vec::new(), Duration::ZERO, script.lines().map(String::from), &mut output).unwrap();
        String::from_utf8(output).unwrap().split_terminator("\n\n").map(|answer| answer.trim().into()).collect()
    }

    #[test]
    fn captures_and_knows_that_the_game_is_over() {
        let said =
            talk("play B F6\n7 genmove black # F5 is in atari\nfinal_score\ngenmove w\nundo\nfinal_score\nquit\nname");
        assert_eq!(said, ["=", "=7 G5", "= B+", "= resign", "=", "? cannot score", "="]);
    }

    #[test]
    fn refuses_in_the_words_of_the_protocol() {
        let said = talk("boardsize 4\nfly\nplay red a1\nplay b\nundo\nplay w e5");
        let expected =
            ["unacceptable size", "unknown command", "syntax error", "syntax error", "cannot undo", "illegal move"];
        assert_eq!(said.len(), expected.len());
        assert!(said.iter().zip(expected).all(|(said, words)| said.starts_with(&format!("? {words}"))), "{said:?}");
    }

    #[test]
    fn keeps_its_size_when_cleared_and_shows_the_board_in_one_answer() {
        let said = talk("boardsize 13\nclear_board\nplay b n13\nshowboard");
        assert!(said.len() == 4 && said[2] == "=" && said[3].contains("13"), "{said:?}");
    }
}
