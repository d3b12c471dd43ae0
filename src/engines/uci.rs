//! The Universal Chess Interface, with Fairy-Stockfish's names for variants and their squares. UAI is the same for Ataxx.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{
    analysis::{Analysis, Score, replay},
    process::{Process, quoted},
};
use crate::{
    games::{ataxx::Ataxx, chess::Chess},
    rules::{Action, Game},
};

const LONGEST_LINE: usize = 12;

pub struct Uci {
    /// `uci` or `uai`.
    protocol: &'static str,
    pub name: Option<String>,
    offered: Vec<OfferedOption>,
    /// The variant that it is set to, and whether that is Chess960.
    variant: Option<(&'static str, bool)>,
}

/// From a line such as `option name Hash type spin default 16 min 1 max 1024`.
struct OfferedOption {
    name: String,
    /// The words from its type on.
    terms: Vec<String>,
}

impl Uci {
    pub fn greet(process: &mut Process, protocol: &'static str, options: &[(String, String)]) -> Result<Self> {
        let mut engine = Self { protocol, name: None, offered: Vec::new(), variant: None };
        process.tell(protocol);
        loop {
            let line = process.hear().with_context(|| format!("asked `{protocol}`"))?;
            if line.strip_suffix("ok") == Some(protocol) {
                break;
            }
            engine.name = line.strip_prefix("id name ").map(String::from).or(engine.name);
            engine.offered.extend(OfferedOption::read(&line));
        }
        // An engine ignores UCI_Elo without this. The operator's own value comes later, and so prevails.
        if options.iter().any(|(name, _)| name.eq_ignore_ascii_case("UCI_Elo")) {
            engine.set(process, "UCI_LimitStrength", "true").ok();
        }
        options.iter().try_for_each(|(name, value)| engine.set(process, name, value))?;
        Ok(engine)
    }

    #[cfg(feature = "lab")]
    pub fn forget_game(&mut self) {
        self.variant = None;
    }

    pub fn analyse(&mut self, process: &mut Process, game: &Game, time: Duration) -> Result<Analysis> {
        self.set_variant(process, game)?;
        process.tell(&position(game)?);
        process.tell(&format!("go movetime {}", time.as_millis().max(1)));
        let (mut score, mut expected) = (None, Vec::new());
        loop {
            let line = process.hear()?;
            match &line.split_whitespace().collect::<Vec<_>>()[..] {
                ["info", "string", ..] => {}
                ["info", words @ ..] if matches!(after("multipv", words), [] | ["1", ..]) => {
                    score = read_score(after("score", words)).or(score);
                    if words.contains(&"pv") {
                        expected = after("pv", words).iter().take(LONGEST_LINE).map(|&word| word.to_owned()).collect();
                    }
                }
                ["bestmove", words @ ..] => {
                    let best = words.first().copied().unwrap_or_default();
                    // An engine that is held back does not always play the line that it showed.
                    if expected.first().is_none_or(|first| first != best) {
                        expected = vec![best.to_owned()];
                    }
                    let line = legal_part(game, &expected);
                    ensure!(!line.is_empty(), "it played {}, which is not a legal move", quoted(best));
                    return Ok(Analysis { line, score });
                }
                _ => {}
            }
        }
    }

    fn set_variant(&mut self, process: &mut Process, game: &Game) -> Result<()> {
        let (about, is_shuffled) = (game.kind().about, !["", "off"].contains(&game.options().text("960")));
        if self.variant == Some((about.name, is_shuffled)) {
            return Ok(());
        }
        if self.offer("UCI_Variant").is_some() || !["chess", "ataxx"].contains(&about.name) {
            self.set(process, "UCI_Variant", about.name).with_context(|| format!("it cannot play {}", about.title))?;
        }
        if self.offer("UCI_Chess960").is_some() || is_shuffled {
            self.set(process, "UCI_Chess960", &is_shuffled.to_string())
                .context("it cannot play Chess960, so give it refuses = [\"-960\"]")?;
        }
        process.tell(&format!("{}newgame\nisready", self.protocol));
        while process.hear()? != "readyok" {}
        self.variant = Some((about.name, is_shuffled));
        Ok(())
    }

    fn offer(&self, name: &str) -> Option<&OfferedOption> {
        self.offered.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Engines ignore a bad option in silence, so it is checked here.
    fn set(&self, process: &Process, name: &str, value: &str) -> Result<()> {
        let option = self.offer(name).with_context(|| format!("it has no option {name}"))?;
        option.check(value)?;
        process.tell(&format!("setoption name {} value {value}", option.name));
        Ok(())
    }
}

impl OfferedOption {
    fn read(line: &str) -> Option<Self> {
        let (name, terms) = line.strip_prefix("option name ")?.split_once(" type ")?;
        Some(Self { name: name.trim().into(), terms: terms.split_whitespace().map(String::from).collect() })
    }

    fn check(&self, value: &str) -> Result<()> {
        let (name, terms) = (&self.name, self.terms.iter().map(String::as_str).collect::<Vec<_>>());
        let bound = |word| after(word, &terms).first().and_then(|number| number.parse::<i64>().ok());
        let is_choice = |choice: &str| choice.trim().eq_ignore_ascii_case(value);
        match (terms.first().copied(), bound("min"), bound("max")) {
            (Some("spin"), Some(least), Some(most)) if !value.parse().is_ok_and(|n| (least..=most).contains(&n)) => {
                bail!("its option {name} takes a number from {least} to {most}")
            }
            (Some("check"), ..) if value.parse::<bool>().is_err() => bail!("its option {name} takes true or false"),
            (Some("combo"), ..) if !terms.join(" ").split(" var ").skip(1).any(is_choice) => {
                bail!("its option {name} does not offer {value}")
            }
            _ => Ok(()),
        }
    }
}

fn after<'a, 'word>(keyword: &str, words: &'a [&'word str]) -> &'a [&'word str] {
    words.splitn(2, |&word| word == keyword).nth(1).unwrap_or_default()
}

fn read_score(words: &[&str]) -> Option<Score> {
    match words {
        ["cp", number, ..] => number.parse().ok().map(Score::Hundredths),
        ["mate", number, ..] => number.parse().ok().map(Score::MateIn),
        _ => None,
    }
}

/// With all the moves, from which the engine sees repetitions. Ataxx has no rule about those.
fn position(game: &Game) -> Result<String> {
    if let Some(ataxx) = game.rules::<Ataxx>() {
        return Ok(format!("position fen {}", ataxx.position));
    }
    let fen = game.rules::<Chess>().and_then(|_| game.rewound(0).fen());
    let (start, mut moves) = (fen.map_or("startpos".into(), |fen| format!("fen {fen}")), Vec::new());
    replay(game, |before, notation| {
        moves.push(before.coordinates(notation).context("the game does not replay")?);
        Ok(())
    })?;
    Ok(if moves.is_empty() {
        format!("position {start}")
    } else {
        format!("position {start} moves {}", moves.join(" "))
    })
}

/// An engine's line in canonical notation, as far as it is legal.
fn legal_part(game: &Game, line: &[String]) -> Vec<String> {
    let mut game = game.clone();
    let play = |word: &String| {
        let notation = match game.rules::<Ataxx>() {
            // A step may be written with its origin or without.
            Some(_) => game.read(word).ok()?.notation()?.to_owned(),
            None => game.move_at(word)?,
        };
        game.apply(Action::Move(notation.clone())).ok().map(|()| notation)
    };
    line.iter().map_while(play).collect()
}
