//! Engines made of a few lines of shell. Each writes what it is told to the file `heard`, in its folder.

use std::{fs, path::Path};

use crate::config::{Config, Engine};

/// The engines of a configuration file in `dir` that has these sections.
pub fn configured(dir: &Path, sections: &str) -> Vec<Engine> {
    let text = format!("address = 'games@example.org'\noutbound.kind = 'maildir'\noutbound.path = 'out'\n{sections}");
    Config::parse(&text, &dir.join("turnpost.toml")).unwrap().engines
}

/// The section of a UCI engine that runs `on_go` when asked to move.
pub fn fake_uci(name: &str, on_go: &str) -> String {
    let greeting = "echo 'id name Fake 1'
        echo 'option name UCI_LimitStrength type check default false'
        echo 'option name UCI_Elo type spin default 1350 min 1350 max 2850'
        echo 'option name UCI_Chess960 type check default false'
        echo 'option name UCI_Variant type combo default chess var chess var crazyhouse var shogi var xiangqi'
        echo uciok";
    fake(name, "uci", &format!("uci) {greeting};; isready) echo readyok;; go*) {on_go};;"))
}

/// The section of a GTP engine that runs `on_genmove` when asked to move, and agrees to all but KGS's commands.
pub fn fake_gtp(name: &str, on_genmove: &str) -> String {
    let cases =
        format!("genmove*) {on_genmove};; kgs*) echo '? unknown';; estimate*) echo '= W+3.5 (or so)';; *) echo =;;");
    fake(name, "gtp", &cases)
}

fn fake(name: &str, protocol: &str, cases: &str) -> String {
    let script = format!("while read -r line; do echo \"$line\" >>heard; case $line in {cases} esac; done");
    format!("[engines.{name}]\nprotocol = '{protocol}'\ncommand = ['sh', '-c', '''{script}''']\n")
}

/// What the engines were told since the last look.
pub fn heard(dir: &Path) -> Vec<String> {
    let lines = fs::read_to_string(dir.join("heard")).unwrap_or_default().lines().map(String::from).collect();
    fs::write(dir.join("heard"), "").unwrap();
    lines
}
