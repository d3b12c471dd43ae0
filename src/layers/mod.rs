//! Holds the layers of `docs/architecture.md`, by reading the paths that the source names.

mod source;

use std::collections::BTreeSet;

use source::Source;

/// From the bottom up. Those of the first are pure.
const LAYERS: [&str; 5] =
    ["domain games record render rules search text", "config engines store", "club", "mail web", "cli daemon demo lab"];

/// The methods that give out a game's secrets, and the only modules that may name them.
const UNVEILING: [(&str, &[&str]); 2] = [
    ("game_to_store", &["domain/board/observe", "store/boards"]),
    ("reveal", &["rules/observation", "domain/board/observe", "cli/replay"]),
];

fn layer(module: &str) -> usize {
    let top = module.split('/').next();
    LAYERS.iter().position(|names| names.split(' ').any(|name| Some(name) == top)).expect(module)
}

fn may_use(module: &str, path: &str) -> bool {
    match path.split('/').collect::<Vec<_>>()[..] {
        // The benchmark fills a million boards behind the store's back.
        ["sqlx", ..] => module.starts_with("store") || module.starts_with("lab/scale"),
        ["mail_parser" | "lettre", ..] => !module.starts_with("club"),
        ["tokio", ..] | ["std", "fs" | "net", ..] => layer(module) > 0,
        _ => true,
    }
}

/// The file or folder that holds `module`, in the innermost folder that also holds `other`.
fn seen_from(other: &str, module: &str) -> String {
    let shared = module.split('/').zip(other.split('/')).take_while(|(ours, theirs)| ours == theirs).count();
    module.split('/').take(shared + 1).collect::<Vec<_>>().join("/")
}

fn faults(source: &Source) -> BTreeSet<String> {
    let (mut faults, mut imports) = (BTreeSet::new(), BTreeSet::new());
    for (module, path) in source.paths() {
        match source.home(module, path) {
            Some(home) if layer(&home) > layer(module) => faults.insert(format!("{module} imports {home}, above it")),
            Some(home) => home != module && imports.insert((seen_from(&home, module), seen_from(module, &home))),
            None => !may_use(module, path) && faults.insert(format!("{module} uses {path}")),
        };
    }
    for (method, allowed) in UNVEILING {
        let others = source.modules_naming(method).filter(|module| !allowed.contains(module));
        faults.extend(others.map(|module| format!("{module} calls {method}, which shows secrets")));
    }
    // Whatever is left when no import can be peeled off either end lies on a cycle.
    let mut before = usize::MAX;
    while imports.len() < before {
        before = imports.len();
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = imports.iter().cloned().unzip();
        imports.retain(|(from, to)| imported.contains(from) && importers.contains(to));
    }
    faults.extend(imports.iter().map(|(from, to)| format!("{from} imports {to}, in a cycle")));
    faults
}

#[test]
fn imports_go_down_and_never_round() {
    assert_eq!(faults(&Source::of_this_crate()), BTreeSet::new());
}

#[test]
fn each_kind_of_wrong_import_is_found() {
    let planted = Source::new([
        ("club", "pub use one::One;"),
        ("club/one", "use super::two::Two; fn f(_: Two) { sqlx::query(); lettre::send() }"),
        ("club/two", "use crate::{club::One, store::Db}; fn f(_: One, _: Db) {}"),
        ("mail", "fn f(board: Board) { board.game_to_store(); } // reveal"),
        ("store", "fn f() { crate::club::two::f() } // crate::mail"),
        ("text", "use std::{fmt, fs}; fn f(_: fmt::Error) { fs::read() }"),
    ]);
    let expected = [
        "club/one imports club/two, in a cycle",
        "club/one uses lettre/send",
        "club/one uses sqlx/query",
        "club/two imports club/one, in a cycle",
        "mail calls game_to_store, which shows secrets",
        "store imports club/two, above it",
        "text uses std/fs",
    ];
    assert_eq!(Vec::from_iter(faults(&planted)), expected);
}
