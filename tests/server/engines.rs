//! Outside engines, as the operator sees them.

use crate::support::{Mail, Site, wait_until};

const CAROL: &str = "carol@example.test";

fn seat(site: &Site, sections: &str) {
    let file = site.path("turnpost.toml");
    std::fs::write(&file, format!("{}\n{sections}", std::fs::read_to_string(&file).unwrap())).unwrap();
}

/// Whether the command succeeds, and what it prints.
fn outcome(site: &Site, command: &str) -> (bool, String) {
    let output = site.command(command).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn our_own_uai_engine_plays_and_a_dead_one_shows_in_check_and_status() {
    let (mut site, us) = (Site::on_maildirs(), env!("CARGO_BIN_EXE_turnpost"));
    seat(&site, &format!("[engines.twin]\nprotocol = 'uai'\ncommand = ['{us}', 'engine', 'ataxx']\ntime = '20ms'"));
    seat(&site, "[engines.dud]\nprotocol = 'uai'\ncommand = 'false'\nstand_in = 1");
    let server = site.serve();
    for name in ["twin", "dud"] {
        site.send(&Mail::new(CAROL, &format!("ataxx challenge {name}"), ""));
        let confirm = site.expect(CAROL, "confirm");
        site.send(&confirm.reply("b6"));
        assert_eq!(site.expect(CAROL, "turn").plies(), 2);
    }
    wait_until("the failure to show", || outcome(&site, "status").1.contains("dud failed once"));
    assert!(!outcome(&site, "status").1.contains("twin"));
    server.stop();

    seat(&site, "[engines.carol]\nprotocol = 'uai'\ncommand = 'false'");
    let (is_well, said) = outcome(&site, "check");
    let expected = ["ok      twin, which calls itself", "FAILED  dud: asked `uai`", "FAILED  carol is not seated"];
    assert!(!is_well && expected.iter().all(|words| said.contains(words)), "{said}");
}
