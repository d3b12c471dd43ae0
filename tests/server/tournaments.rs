//! The operator's commands for tournaments.

use serde_json::json;

use crate::{
    operator::{assert_refused, json_of, operate},
    support::{Site, Table, wait_until},
};

#[test]
fn the_operator_runs_a_tournament() {
    let mut site = Site::on_maildirs();
    let _server = site.serve();
    Table::under_way(&mut site);
    json_of(&site, "player ban bob");
    let opened = json_of(&site, "tournament open connect4 Cup alice bob bot1 --format knockout --clock 3d");
    assert_eq!(json!([opened["invited"], opened["joined"], opened["left_out"]]), json!([["alice"], ["bot1"], ["bob"]]));
    assert_refused(&site, "tournament open chess cup", "cup");
    assert_refused(&site, "tournament open go other --option size=99", "from 5 to 19");
    assert_refused(&site, "tournament start cups", "there is no tournament cups");
    assert_refused(&site, "tournament start cup", "2");

    json_of(&site, "tournament invite cup bot2 bot3");
    json_of(&site, "tournament remove cup bot3");
    assert_eq!(json_of(&site, "tournament list")["tournaments"][0]["entrants"], 2);
    assert_eq!(json_of(&site, "tournament start cup")["boards"].as_array().unwrap().len(), 2);
    wait_until("the computer players meet", || json_of(&site, "board show connect4 101")["plies"].as_u64() > Some(1));

    json_of(&site, "tournament open hex plate");
    assert_refused(&site, "tournament cancel plate", "--yes");
    assert_eq!(json_of(&site, "tournament cancel plate --yes")["state"], "cancelled");
    assert!(operate(&site, "tournament list --over").1.contains("plate"));
}

#[test]
fn the_operator_schedules_a_tournament_and_changes_the_schedule() {
    let mut site = Site::on_maildirs();
    let _server = site.serve();
    Table::under_way(&mut site);
    let schedule = "tournament schedule go monthly bot1 --every month";
    assert_refused(&site, &format!("{schedule} --begins 2099-01-01"), "such as 7d");
    assert_refused(&site, &format!("{schedule} --next 2001-01-01"), "still to come");
    assert_refused(&site, &format!("{schedule} --format swis"), "swiss");
    assert_eq!(json_of(&site, "tournament list")["schedules"], json!([]));

    assert_eq!(json_of(&site, &format!("{schedule} --next 2099-01-01 --option -size=9"))["name"], "monthly-1");
    let listed = json!([{
        "name": "monthly", "game": "go", "options": ["-size=9", "-begins=7d"], "every": "month",
        "latest": "monthly-1", "next": "2099-01-01T00:00:00Z",
    }]);
    assert_eq!(json_of(&site, "tournament list")["schedules"], listed);
    assert_refused(&site, schedule, "scheduled already");
    json_of(&site, "tournament unschedule monthly");
    assert_refused(&site, "tournament unschedule monthly", "not scheduled");
    let again = json_of(&site, "tournament schedule go monthly --every 14d");
    assert_eq!(json!([again["name"], again["joined"]]), json!(["monthly-2", ["bot1"]]));
}
