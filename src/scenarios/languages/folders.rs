//! The built-in languages are whole, and an operator is told what is wrong with theirs.

use std::fs;

use super::{GERMAN, LANGUAGES};
use crate::{
    config::read_languages,
    domain::translation::findings,
    text::{Languages, audit::Severity, phrase::say},
};

fn folder(files: &[(&str, &str)]) -> Result<Languages, String> {
    let dir = tempfile::tempdir().unwrap();
    for (path, text) in files {
        fs::create_dir_all(dir.path().join(path).parent().unwrap()).unwrap();
        fs::write(dir.path().join(path), text).unwrap();
    }
    read_languages(dir.path())
}

#[test]
fn no_built_in_language_lacks_a_message_or_a_fact_or_leaves_english() {
    let found: Vec<_> = Languages::built_in().all().flat_map(findings).map(|finding| finding.to_string()).collect();
    assert!(found.is_empty(), "see docs/languages.md:\n{}", found.join("\n"));
}

#[test]
fn each_kind_of_mistake_is_named_with_its_file() {
    let news = r#"
        accepted = "{{ whom }} doet mee."
        reminder = "{% if %}"
        played_unseen = "{{ who|shout }} zette."
        remindr = "Herinnering"
        swapped = "Er is gewisseld."
        resigned = "Iemand gaf op.{# no who #}"
        plans_saved = "Your plan is bewaard."
        after_the_game = "Antwoord `revanche`."
    "#;
    let profile = r#"commands = { yes = ["ja"], no = ["já"], undo = ["stop"] }"#;
    let files = [("nl/news.toml", news), ("nl/web.toml", "web_help = "), ("nl/language.toml", profile)];
    let found = findings(folder(&files).unwrap().tagged("nl").unwrap());
    for (severity, start) in [
        (Severity::Fault, "nl/news.toml: accepted is given no fact called whom"),
        (Severity::Fault, "nl/news.toml: syntax error"),
        (Severity::Fault, "nl/news.toml: played_unseen uses shout"),
        (Severity::Fault, "nl/web.toml: TOML parse error at line 1"),
        (Severity::Fault, "nl/language.toml: \"ja\" is both no and yes"),
        (Severity::Fault, "nl/language.toml: \"stop\" is empty, or means something else"),
        (Severity::Unused, "nl/news.toml: there is no message remindr; the nearest is reminder"),
        (Severity::Gap, "nl/news.toml: swapped drops who"),
        (Severity::Gap, "nl/news.toml: plans_saved leaves English"),
        (Severity::Gap, "nl/news.toml: after_the_game suggests `revanche`"),
        (Severity::Gap, "nl/games/chess.toml: chess_stalemate is missing"),
        (Severity::Gap, "nl/help/chess.md: this file is missing"),
        (Severity::Gap, "nl/language.toml: [titles] \"Chess\" is missing"),
    ] {
        assert!(found.iter().any(|each| each.severity == severity && each.to_string().starts_with(start)), "{start}");
    }
    assert!(!found.iter().any(|each| each.to_string().contains(": resigned ")));
    assert!(folder(&[("news.toml", "")]).unwrap_err().contains("news.toml belongs in the folder of its language"));
}

#[test]
fn an_operator_changes_a_message_or_adds_a_language_and_english_stands_in() {
    let languages = folder(&[
        ("en/mine.toml", "chess_checkmate = 'mate'\nreminder = '{{ 1 // 0 }}'"),
        ("pl/rules.toml", r#"piece_count = "{{ count|counted('pionek', 'pionki', 'pionków', 'pionka') }}""#),
    ]);
    let polish = languages.unwrap().tagged("pl-PL").unwrap();
    let counts = [1, 22, 25].map(|count| polish.word(&say!(piece_count, count)).unwrap());
    assert_eq!(counts, ["1 pionek", "22 pionki", "25 pionków"]);
    assert_eq!(polish.word(&say!(chess_checkmate, family = "chess")).unwrap(), "mate");
    assert_eq!(polish.word(&say!(reminder)).unwrap(), say!(reminder).to_string());
}

#[test]
fn filters_follow_the_language() {
    let profile = "decimal = ','\nforms = { Wit = { attributive = 'witte' } }";
    let phrase =
        r#"spoken_in_hand = "{{ count|number }} {{ colour|form('attributive') }} {{ figures|form('plural') }}""#;
    let dutch = folder(&[("nl/language.toml", profile), ("nl/things.toml", phrase)]).unwrap().tagged("nl").unwrap();
    let worded = dutch.word(&say!(spoken_in_hand, count = 1.5, colour = "Wit", figures = "stenen")).unwrap();
    assert_eq!(worded, "1,5 witte stenen");
    let invited = say!(invited, who = "a", address = (), title = "Chess", others = ["b", "c", "d"]);
    let worded = LANGUAGES.tagged(GERMAN).unwrap().word(&invited).unwrap();
    assert_eq!(worded, "a fordert dich und b, c und d zu einer Partie Schach heraus.");
}
