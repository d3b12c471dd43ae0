//! The Universal Ataxx Interface: UCI with Ataxx positions. `x` is Black.

use std::{
    io::{self, Write},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, Scope, ScopedJoinHandle},
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};

use crate::{
    games::ataxx::{
        Ataxx, Position,
        engine::{Analysis, Engine, FORCED, MAX_DEPTH, Network, Policy, WIN},
    },
    rules::{Rules, Side},
    search::Budget,
};

const DEFAULT_HASH: usize = 16;
const MAX_HASH: usize = 1024;
const PASS: &str = "0000";
/// Kept back from a running clock, for the pipes.
const LAG: Duration = Duration::from_millis(10);

/// What the listener and the search share.
struct Shared<W> {
    engine: Mutex<Engine<'static>>,
    output: Mutex<W>,
    stop: Arc<AtomicBool>,
}

struct Session<'scope, 'env, W> {
    scope: &'scope Scope<'scope, 'env>,
    shared: &'env Shared<W>,
    start: Ataxx,
    /// `None` after a position that could not be read, so that no move is offered for the one before.
    position: Option<Position>,
    movetime: Duration,
    /// The running search, and whether only `stop` ends it.
    search: Option<(ScopedJoinHandle<'scope, ()>, bool)>,
}

pub fn serve(
    start: Ataxx,
    movetime: Duration,
    input: impl Iterator<Item = String>,
    output: impl Write + Send,
) -> io::Result<()> {
    let engine =
        Mutex::new(Engine::new(Network::trained(), Policy::TRAINED, DEFAULT_HASH << 20, start.ends_when_stuck));
    let shared = Shared { engine, output: Mutex::new(output), stop: Arc::default() };
    thread::scope(|scope| {
        let mut session =
            Session { scope, shared: &shared, position: Some(start.position), start, movetime, search: None };
        for line in input {
            let words: Vec<_> = line.split_whitespace().collect();
            if words == ["quit"] {
                session.finish(true);
                break;
            } else if let Err(error) = session.obey(&words) {
                shared.say(&format!("info string {error:#}"));
            }
        }
        session.finish(false);
    });
    shared.output.lock().unwrap_or_else(PoisonError::into_inner).flush()
}

impl<W: Write> Shared<W> {
    /// A closed output is reported by the last flush.
    fn say(&self, line: &str) {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        writeln!(output, "{line}").and_then(|()| output.flush()).ok();
    }

    fn with_engine<T>(&self, work: impl FnOnce(&mut Engine<'static>) -> T) -> T {
        work(&mut self.engine.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl<W: Write + Send> Session<'_, '_, W> {
    fn obey(&mut self, words: &[&str]) -> anyhow::Result<()> {
        if matches!(words, ["uainewgame" | "setoption" | "go", ..]) {
            self.finish(false);
        }
        match words {
            [] => {}
            ["uai"] => self.shared.say(&format!(
                "id name Turnpost {}\nid author the Turnpost contributors\n\
                 option name Hash type spin default {DEFAULT_HASH} min 1 max {MAX_HASH}\nuaiok",
                env!("CARGO_PKG_VERSION")
            )),
            ["isready"] => self.shared.say("readyok"),
            ["uainewgame"] => {
                self.position = Some(self.start.position);
                self.shared.with_engine(Engine::reset);
            }
            ["setoption", "name", name, "value", value] if name.eq_ignore_ascii_case("hash") => {
                let size = value.parse().ok().filter(|size| (1..=MAX_HASH).contains(size));
                let size: usize = size.with_context(|| format!("Hash takes megabytes from 1 to {MAX_HASH}"))?;
                let resized = Engine::new(Network::trained(), Policy::TRAINED, size << 20, self.start.ends_when_stuck);
                self.shared.with_engine(|engine| *engine = resized);
            }
            ["setoption", ..] => bail!("the only option is Hash: setoption name Hash value {DEFAULT_HASH}"),
            ["position", rest @ ..] => {
                self.position = None;
                self.position = Some(self.read_position(rest)?);
            }
            ["go", limits @ ..] => self.go(limits).inspect_err(|_| self.shared.say(&format!("bestmove {PASS}")))?,
            ["stop"] => self.finish(true),
            [word, ..] => {
                bail!("{word} is not one of uai, isready, uainewgame, setoption, position, go, stop and quit")
            }
        }
        Ok(())
    }

    fn read_position(&self, words: &[&str]) -> anyhow::Result<Position> {
        let (setup, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let mut game = self.start.clone();
        match setup {
            ["startpos"] => {}
            ["fen", fen @ ..] => game.position = fen.join(" ").parse()?,
            _ => bail!("position takes startpos, or fen and a position"),
        }
        for &text in moves.iter().skip(1) {
            if text == PASS {
                ensure!(game.position.reach() == 0, "{PASS}: a side may pass only when it has no move");
                game.skip();
            } else {
                game.play(&game.read(text).context(text.to_owned())?);
            }
        }
        Ok(game.position)
    }

    fn go(&mut self, words: &[&str]) -> anyhow::Result<()> {
        let position = self.position.context("there is no position; send one")?;
        let (budget, depth) = limits(words, position.turn, self.movetime)?;
        let (shared, endless, started) = (self.shared, words.contains(&"infinite"), Instant::now());
        shared.stop.store(false, Ordering::Relaxed);
        let search = self.scope.spawn(move || {
            let report = |analysis| shared.say(&info(analysis, started.elapsed()));
            let search =
                |engine: &mut Engine| engine.search(&position, budget.until(shared.stop.clone()), depth, report).best;
            let best = if position.is_decided() { None } else { shared.with_engine(search) };
            while endless && !shared.stop.load(Ordering::Relaxed) {
                thread::park();
            }
            shared.say(&format!("bestmove {}", best.map_or(PASS.into(), |best| best.to_string())));
        });
        self.search = Some((search, endless));
        Ok(())
    }

    /// Waits for the search to give its move, and cuts it short if asked to or if it has no end of its own.
    fn finish(&mut self, at_once: bool) {
        if let Some((search, endless)) = self.search.take() {
            self.shared.stop.store(at_once || endless, Ordering::Relaxed);
            search.thread().unpark();
            search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }
}

/// The budget and the depth that the words after `go` allow.
fn limits(words: &[&str], turn: Side, default: Duration) -> anyhow::Result<(Budget, i32)> {
    let number = |name: &str| {
        let value = words.iter().position(|&word| word == name).map(|place| words.get(place + 1).unwrap_or(&""));
        // A clock that has run out may be sent as a negative number.
        let read = |value: &&str| value.parse::<i64>().map(|value| value.max(0).cast_unsigned());
        value.map(read).transpose().ok().with_context(|| format!("{name} takes a whole number"))
    };
    let time = |name| anyhow::Ok(number(name)?.map(Duration::from_millis));
    let (nodes, depth) = (number("nodes")?, number("depth")?);
    let increment = time(["binc", "winc"][turn])?.unwrap_or_default();
    let moves_left = number("movestogo")?.unwrap_or(25).clamp(1, 25) as u32;
    let share = |clock: Duration| (clock / moves_left + increment * 3 / 4).min(clock.saturating_sub(LAG) * 3 / 4);
    let open_ended = nodes.is_some() || depth.is_some() || words.contains(&"infinite");
    let time = time("movetime")?.or(time(["btime", "wtime"][turn])?.map(share)).or((!open_ended).then_some(default));
    let budget = Budget::nodes(nodes.unwrap_or(u64::MAX)).within(time.unwrap_or(Duration::MAX));
    Ok((budget, depth.map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH as u64) as i32)))
}

fn info(Analysis { best, score, depth, nodes }: Analysis, elapsed: Duration) -> String {
    let score = if score.abs() > FORCED {
        format!("mate {}", score.signum() * ((WIN - score.abs() + 1) / 2))
    } else {
        format!("cp {score}")
    };
    let (time, speed) = (elapsed.as_millis(), (nodes as f64 / elapsed.as_secs_f64()) as u64);
    let best = best.map_or(PASS.into(), |best| best.to_string());
    format!("info depth {depth} score {score} nodes {nodes} time {time} nps {speed} pv {best}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn talk(script: &str) -> String {
        let (start, mut output) = (super::super::start(&[]).unwrap(), Vec::new());
        serve(start, Duration::ZERO, script.lines().map(String::from), &mut output).unwrap();
        String::from_utf8(output).unwrap()
    }

    #[test]
    fn shakes_hands_and_finds_a_win_in_one() {
        let said = talk("uai\nisready\nposition fen 7/7/7/2x1o2/7/7/7 x 0 1\ngo depth 3");
        assert!(said.contains("uaiok\nreadyok\n") && said.contains("score mate 1 "), "{said}");
        assert!(["d3", "d4", "d5", "e3", "e5"].iter().any(|square| said.trim().ends_with(square)), "{said}");
    }

    #[test]
    fn passes_when_stuck_and_reads_a_pass() {
        let stuck = "position fen 7/7/7/7/ooooooo/ooooooo/xxxxxxx x 0 1";
        assert!(talk(&format!("{stuck}\ngo depth 2")).ends_with("bestmove 0000\n"));
        assert!(!talk(&format!("{stuck} moves 0000\ngo depth 2")).contains("0000"));
    }

    #[test]
    fn moves_even_with_no_time_and_when_stopped() {
        for go in ["go", "go nodes 0", "go btime -5 wtime 9", "go infinite\nstop", "go infinite", "go depth 99\nquit"] {
            let said = talk(go);
            assert!(said.matches("bestmove").count() == 1 && !said.contains("bestmove 0000"), "{go}: {said}");
        }
    }

    #[test]
    fn explains_bad_input_and_offers_no_stale_move() {
        for (line, complaint) in [
            ("position startpos moves d4", "d4: d4 is three squares"),
            ("position startpos moves 0000", "only when it has no move"),
            ("position fen 8/8", "not an Ataxx position"),
        ] {
            let said = talk(&format!("{line}\ngo depth 1"));
            assert!(said.contains(complaint) && said.contains("bestmove 0000"), "{said}");
        }
        assert!(talk("go depth deep").contains("depth takes a whole number"));
        assert!(talk("setoption name Hash value 0").contains("from 1 to 1024"));
    }
}
