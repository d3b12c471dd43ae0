//! A tournament that recurs.

use chrono::TimeDelta;

use super::harness::TestClub;
use crate::{
    club::Guests,
    domain::schedule::{Interval, Schedule},
    games,
};

/// Each invitation that is unread, as `bob weekly-2`. All letters are then read.
fn invitations(club: &mut TestClub) -> Vec<String> {
    let letters = club.unread.drain(..).filter(|letter| letter.fact("Event") == "invitation");
    letters.map(|letter| format!("{} {}", letter.fact("Player"), letter.fact("Tournament"))).collect()
}

#[tokio::test]
async fn each_edition_invites_those_who_have_lately_joined_one() {
    let mut club = TestClub::new().await;
    let (now, kind, every) = (club.server.now(), games::find("connect4").unwrap(), Interval::Days(7));
    let options = vec!["-begins=2d".into(), "-clock=none".into()];
    let mut schedule = Schedule { name: "weekly".into(), kind, options, every, anchor: now, edition: 0, due: now };
    let who = ["alice", "bob", "carol"].map(|name| format!("{name}@example.test"));
    let guests = Guests { who: &who, greeting: None };
    club.server.transact(async |club| club.add_schedule(&mut schedule, guests).await).await.unwrap();
    club.work().await;
    for name in ["alice", "bob"] {
        let invitation = club.take(name, "invitation").shows("Tournament", "weekly-1");
        club.answer(&invitation, "accept", "info").await;
    }
    club.unread.clear();
    club.wait(TimeDelta::days(2)).await;
    assert!(club.unread.iter().any(|letter| letter.fact("Event") == "turn"), "the first edition has not begun");
    club.unread.clear();

    club.wait(TimeDelta::days(5)).await;
    let invitation = club.take("bob", "invitation").shows("Tournament", "weekly-2");
    let declined = club.answer(&invitation, "decline", "info").await;
    club.answer(&declined, "connect4 tournament weekly-3", "info").await;
    assert_eq!(invitations(&mut club), ["alice weekly-2"]);

    // Three weeks of outage bring one edition, which passes over the name that Bob took.
    let mut club = club.restarted(TimeDelta::days(22)).await;
    club.work().await;
    club.wait(TimeDelta::hours(2)).await;
    assert_eq!(invitations(&mut club), ["alice weekly-4"]);
    club.wait(TimeDelta::days(5)).await;
    assert!(club.server.store.read().await.unwrap().tournament_id("weekly-5").await.unwrap().is_none());
    club.wait(TimeDelta::days(1)).await;
    assert_eq!(invitations(&mut club), ["alice weekly-5"]);

    // She has now let three go by.
    club.wait(TimeDelta::days(7)).await;
    assert!(club.server.store.read().await.unwrap().tournament_id("weekly-6").await.unwrap().is_some());
    assert_eq!(invitations(&mut club), [""; 0]);
}
