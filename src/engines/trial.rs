//! Trying an engine for the operator.

use std::io;

use anyhow::{Context, Result, anyhow};
use rand::{SeedableRng, rngs::StdRng};

use super::{
    client::{Client, Wanted},
    process::quoted,
};
use crate::{
    config::{Engine, EngineProtocol, Program},
    rules::{Game, Kind, Options},
};

/// The forms of a game that ask something more of an engine, and so are tried too.
const FORMS: [(&str, &str); 3] = [("chess", "-960=0"), ("go", "-size=9"), ("go", "-size=13")];

/// Has it open each of its games. Gives a sentence for each, or why it failed. One that cannot start fails only once.
pub fn try_out(engine: &Engine) -> Vec<Result<String>> {
    let (mut outcomes, mut client) = (Vec::new(), None);
    for game in engine.games().flat_map(starts).filter(|game| engine.plays(game.kind(), game.options())) {
        let mut running = match client.take().map_or_else(|| Client::start(&engine.program), Ok) {
            Ok(running) => running,
            Err(fault) => {
                outcomes.push(Err(anyhow!("{}: {fault:#}; {}", engine.name, likely_cause(&fault, &engine.program))));
                break;
            }
        };
        let outcome = open(engine, &mut running, &game);
        client = outcome.is_ok().then_some(running);
        outcomes.push(outcome);
    }
    outcomes
}

/// Why an engine did not start, or did not answer our greeting.
fn likely_cause(fault: &anyhow::Error, program: &Program) -> &'static str {
    match (fault.is::<io::Error>(), program.protocol) {
        (true, _) => "a bare name in `command` is looked for along PATH, and `./NAME` beside the configuration",
        (false, EngineProtocol::Gtp) => "`protocol` may be wrong, or it may need an argument such as `--mode gtp`",
        (false, _) => "`protocol` may be wrong",
    }
}

fn starts(kind: &'static Kind) -> impl Iterator<Item = Game> {
    let forms = FORMS.into_iter().filter(|&(game, _)| game == kind.about.name).map(|(_, option)| Some(option));
    std::iter::once(None).chain(forms).filter_map(move |option: Option<&str>| {
        let options = Options::resolve(kind.about.options, option.as_slice(), &mut StdRng::seed_from_u64(0)).ok()?;
        kind.start(2, &options).ok()
    })
}

fn open(Engine { name, time, .. }: &Engine, client: &mut Client, game: &Game) -> Result<String> {
    let about = game.kind().about;
    let form = [vec![about.name.to_owned()], game.options().words(about.options)].concat().join(" ");
    let analysis = client.analyse(game, *time, Wanted::Move).with_context(|| format!("{name}, at {form}"))?;
    let first = analysis.and_then(|analysis| analysis.line.into_iter().next());
    let first = first.with_context(|| format!("{name}, at {form}: it resigned before its first move"))?;
    let own_name = client.name().map(|own| format!(", which calls itself {},", quoted(own)));
    Ok(format!("{name}{} opened {form} with {first}", own_name.unwrap_or_default()))
}
