//! The operator's commands for ladders.

use serde_json::json;

use crate::{
    operator::{ALICE, assert_refused, json_of, operate},
    support::{Site, Table},
};

#[test]
fn the_operator_adds_moves_and_removes_players() {
    let mut site = Site::on_maildirs();
    let _server = site.serve();
    Table::under_way(&mut site);
    assert_eq!(json_of(&site, "ladder show chess"), json!({ "rungs": [] }));
    for who in [ALICE, "bob", "bot2 --place 1", "alice --place 99"] {
        json_of(&site, &format!("ladder add chess {who}"));
    }
    assert_eq!(json_of(&site, "ladder show chess"), json!({ "rungs": ["bot2", "bob", "alice"] }));
    assert_eq!(json_of(&site, "ladder show chess --from 2 --limit 1"), json!({ "rungs": ["bob"] }));
    assert_eq!(json_of(&site, "ladder remove chess bot2"), json!({ "removed": "bot2", "place": 1 }));
    assert_eq!(json_of(&site, "ladder list")["ladders"], json!([{ "game": "chess", "players": 2, "leader": "bob" }]));
    assert!(operate(&site, "ladder show chess").1.contains("2      alice"));

    assert_refused(&site, "ladder add chess bob", "in place 1 already");
    assert_refused(&site, "ladder remove go bob", "not on the go ladder");
    assert_refused(&site, "ladder show ches", "chess");
    json_of(&site, "player ban bob");
    assert_refused(&site, "ladder add chess bob", "banned");
    assert_eq!(json_of(&site, "ladder show chess"), json!({ "rungs": ["alice"] }));
}
