//! `turnpost engine`: the best computer player on standard input and output, for match runners and graphical boards.

mod gtp;
mod start;
mod uai;

use std::{io, process::ExitCode, time::Duration};

use anyhow::bail;

use self::start::start;
use crate::games::{self, ataxx::Ataxx};

#[derive(clap::Args)]
pub struct Args {
    /// `ataxx`, which speaks UAI, or `atarigo`, which speaks GTP
    game: String,
    /// Milliseconds for each move, unless the protocol sets a time
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u64,
    /// The game's options, such as -stuck=end or -start=empty. They come last
    #[arg(allow_hyphen_values = true, value_name = "-OPTION")]
    options: Vec<String>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(flag) = args.options.iter().find(|word| word.starts_with("--movetime")) {
        bail!("put {flag} before the game's options");
    }
    let (input, movetime) = (lines(io::stdin().lock()), Duration::from_millis(args.movetime));
    match games::find(&args.game).map(|kind| kind.about.name) {
        Some("ataxx") => uai::serve(start::<Ataxx>(&args.options)?, movetime, input, io::stdout())?,
        Some("atarigo") => gtp::serve(args.options, movetime, input, io::stdout())?,
        _ => bail!("there is no engine for {:?}; choose ataxx (UAI) or atarigo (GTP)", args.game),
    }
    Ok(ExitCode::SUCCESS)
}

/// Bytes that are not UTF-8 spoil one command, and not the session.
fn lines(input: impl io::BufRead) -> impl Iterator<Item = String> {
    input.split(b'\n').map_while(Result::ok).map(|line| String::from_utf8_lossy(&line).into_owned())
}
