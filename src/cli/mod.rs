//! The command line.

mod check;
mod config_file;
mod deliver;
mod engine;
mod init;
mod languages;
mod login;
mod operate;
mod print;
mod replay;
mod serve;

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use anyhow::Result;
use clap::{CommandFactory, Parser};
use tracing_subscriber::{filter::Targets, prelude::*};

use self::config_file::ConfigFile;
use self::print::say;
use crate::{demo, store};

#[derive(Parser)]
#[command(version, about, defer = true)]
enum Command {
    /// Try it: the real server on a local post office, with a practice inbox in the browser
    Demo(demo::Args),
    /// Write a first configuration
    Init(Box<init::Args>),
    /// Sign in to the mailbox with OAuth, once
    Login(login::Args),
    /// Try the configuration for real, with a mail to itself
    Check(check::Args),
    /// Run the server until SIGTERM or Ctrl-C
    Serve(serve::Args),
    /// Take one mail on standard input, as from a mail server's pipe, and answer it
    Deliver(ConfigFile),
    #[command(flatten)]
    Operate(operate::Command),
    /// List the languages, or say what a folder of them gets wrong and lacks
    Languages(languages::Args),
    /// Play moves offline and print the board
    Replay(replay::Args),
    /// Run the computer player on standard input and output
    Engine(engine::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Benchmarks and tools for developers
    #[cfg(feature = "lab")]
    #[command(subcommand)]
    Lab(crate::lab::Command),
}

pub fn main() -> ExitCode {
    let command = match Command::try_parse() {
        Ok(command) => command,
        // A slip in a mail server's configuration must make it keep the mail, not bounce it.
        Err(usage) if usage.use_stderr() && std::env::args_os().nth(1).is_some_and(|word| word == "deliver") => {
            return deliver::try_again(usage.into());
        }
        Err(usage) => usage.exit(),
    };
    // An operator's command prints its own answer.
    start_logging(if matches!(command, Command::Operate(_)) { tracing::Level::WARN } else { tracing::Level::INFO });
    let done = match command {
        Command::Demo(args) => block_on(demo::run(args)),
        Command::Init(args) => block_on(init::run(*args)),
        Command::Login(args) => block_on(login::run(args)),
        Command::Check(args) => block_on(check::run(args)),
        Command::Serve(args) => block_on(serve::run(args)),
        Command::Deliver(file) => block_on(deliver::run(file)).or_else(|fault| Ok(deliver::try_again(fault))),
        Command::Operate(command) => block_on(operate::run(command)),
        Command::Completions { shell } => print_completions(shell),
        Command::Languages(args) => languages::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Engine(args) => engine::run(args),
        #[cfg(feature = "lab")]
        Command::Lab(command) => crate::lab::run(command),
    };
    done.unwrap_or_else(|error| {
        eprintln!("turnpost: {}", store::explain(&error));
        ExitCode::FAILURE
    })
}

fn print_completions(shell: clap_complete::Shell) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "turnpost", &mut script);
    Ok(io::stdout().write_all(&script).map(|()| ExitCode::SUCCESS)?)
}

/// Only our own events are ever logged: a crate's trace of a protocol would hold passwords and keys.
fn start_logging(usual: tracing::Level) {
    let level = std::env::var("TURNPOST_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(usual);
    let log = tracing_subscriber::fmt::layer().with_target(false).log_internal_errors(false);
    let log = log.with_writer(io::stderr).with_ansi(io::stderr().is_terminal());
    tracing_subscriber::registry().with(log).with(Targets::new().with_target("turnpost", level)).init();
}

/// One thread is plenty: SQLite, hashing and the computer players have threads of their own.
fn block_on(work: impl Future<Output = Result<ExitCode>>) -> Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let done = runtime.block_on(work);
    runtime.shutdown_background();
    done
}
