//! Letters that the relay takes, and that then come back.

use chrono::TimeDelta;

use super::harness::{Letter, Mail, TestClub, address};
use crate::{
    club::Club,
    domain::{
        delivery::{Failure, Fate},
        key::Key,
    },
    store::WaitingLetter,
};

const HOUR: TimeDelta = TimeDelta::hours(1);
const DAY: TimeDelta = TimeDelta::days(1);
pub const BLOCKED: &str = "550 5.7.26 This mail has been blocked because the sender is unauthenticated";

impl TestClub {
    /// A new delivery report (RFC 3464) on this letter, with the other server's answer.
    pub fn bounce_of(&mut self, letter: &Letter, answer: &str) -> Vec<u8> {
        let (status, returned) = (answer.split(' ').nth(1).unwrap(), letter.raw.split("\r\n\r\n").next().unwrap());
        let fields = format!(
            "Final-Recipient: rfc822; {}\nAction: failed\nStatus: {status}\nDiagnostic-Code: smtp; {answer}\n",
            letter.to
        );
        let body = format!(
            "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.example.test\n\n{fields}\n\
             --b\nContent-Type: text/rfc822-headers\n\n{}\n--b--\n",
            returned.replace('\r', "")
        );
        let raw =
            self.wire(Mail { from: "MAILER-DAEMON".into(), subject: "Undelivered".into(), body, ..Mail::default() });
        let kind = "multipart/report; report-type=delivery-status; boundary=b";
        String::from_utf8(raw).unwrap().replacen("text/plain; charset=utf-8", kind, 1).into()
    }

    pub async fn bounce(&mut self, letter: &Letter, answer: &str) {
        let raw = self.bounce_of(letter, answer);
        self.deliver(&raw).await;
    }

    /// Lets time pass in steps, while all that is sent to this person comes back. Returns how many letters did.
    async fn bounce_all_to(&mut self, name: &str, step: TimeDelta, steps: u32) -> usize {
        let mut count = 0;
        for _ in 0..steps {
            self.wait(step).await;
            let letters: Vec<_> = self.unread.extract_if(.., |letter| letter.to == address(name)).collect();
            for letter in &letters {
                self.bounce(letter, BLOCKED).await;
            }
            count += letters.len();
        }
        count
    }

    async fn queue(&self) -> Vec<WaitingLetter> {
        self.server.store.read().await.unwrap().waiting_letters(99).await.unwrap()
    }

    fn is_won_by(&self, winner: &str) -> bool {
        self.unread.iter().any(|letter| letter.fact("Result") == format!("win {winner}"))
    }
}

#[tokio::test]
async fn a_bounced_turn_is_sent_again_and_all_its_time_comes_back() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("-clock=3d").await;
    club.wait(HOUR * 5).await;
    club.bounce(&turn, BLOCKED).await;
    let queue = club.queue().await;
    assert_eq!((queue.len(), queue[0].fate, queue[0].smtp_code), (1, Fate::Bounced, Some(550)));
    assert_eq!(queue[0].failure.as_deref(), Some(BLOCKED));
    club.is_quiet();

    club.wait(HOUR).await;
    let again = club.take("alice", "turn").says("did not get through at first");
    assert_eq!(again.key(), turn.key());
    club.answer(&again, "show", "info").await.says("Thu 7 Jan 15:00");
    club.answer(&again, "a6", "receipt").await;
    assert!(club.queue().await.is_empty());
}

#[tokio::test]
async fn the_opponent_is_told_and_the_game_waits_for_14_days_but_no_longer() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("-clock=2d").await;
    club.bounce(&turn, BLOCKED).await;
    let mut sent = club.bounce_all_to("alice", HOUR * 6, 3).await;
    club.is_quiet();
    sent += club.bounce_all_to("alice", HOUR * 6, 1).await;
    club.take("bob", "info").says("not getting through to alice").says("at most 13 more days");
    sent += club.bounce_all_to("alice", HOUR * 6, 13 * 4 - 1).await;
    club.is_quiet();
    assert!((10..=20).contains(&sent), "sent {sent} times");
    club.bounce_all_to("alice", HOUR * 6, 1).await;
    club.take("bob", "info").says("their clock is running again");
    club.bounce_all_to("alice", HOUR * 6, 7).await;
    club.is_quiet();
    club.wait(HOUR * 6).await;
    assert!(club.is_won_by("bob"));
}

#[tokio::test]
async fn the_14_days_are_for_the_whole_game_and_for_each_player() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("-clock=2d").await;
    club.bounce(&turn, BLOCKED).await;
    club.bounce_all_to("alice", DAY, 10).await;
    club.unread.clear();
    club.answer(&turn, "a6", "receipt").await;
    let turn = club.take("bob", "turn");
    club.bounce(&turn, BLOCKED).await;
    club.bounce_all_to("bob", DAY, 10).await;
    club.unread.clear();
    club.answer(&turn, "g6", "receipt").await;
    let turn = club.take("alice", "turn");
    club.bounce(&turn, BLOCKED).await;
    club.bounce_all_to("alice", DAY, 4 + 1).await;
    assert!(!club.is_won_by("bob"));
    club.wait(DAY).await;
    assert!(club.is_won_by("bob"));
}

#[tokio::test]
async fn a_forged_bounce_stops_no_clock_but_its_authors_present_one() {
    let mut club = TestClub::new().await;
    let (old_turn, _) = club.under_way("-clock=2d").await;
    let receipt = club.answer(&old_turn, "a6", "receipt").await;
    for letter in [&old_turn, &receipt] {
        club.bounce(&Letter { to: address("bob"), ..letter.clone() }, BLOCKED).await;
    }
    club.bounce_all_to("alice", DAY, 1).await;
    club.wait(DAY).await;
    assert!(club.is_won_by("alice"));
}

#[tokio::test]
async fn forged_bounces_bring_no_flood() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("-clock=none").await;
    club.answer(&turn, "set style plain", "info").await;
    for _ in 0..10 {
        club.reply(&turn, "show").await;
    }
    for letter in std::mem::take(&mut club.unread) {
        for _ in 0..2 {
            club.bounce(&letter, BLOCKED).await;
        }
    }
    club.is_quiet();
    assert_eq!(club.bounce_all_to("alice", TimeDelta::minutes(5), 12).await, 4);
    club.bounce_all_to("alice", DAY, 6).await;
    assert!(club.queue().await.iter().all(|letter| letter.due.is_none()));
}

#[tokio::test]
async fn a_report_that_is_read_twice_counts_once() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    let report = club.bounce_of(&turn, BLOCKED);
    club.deliver(&report).await;
    club.wait(HOUR).await;
    club.take("alice", "turn");
    club.deliver(&report).await;
    assert!(club.queue().await.is_empty());
}

#[tokio::test]
async fn a_bounce_that_comes_before_the_relays_yes_is_recorded_is_not_lost() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.bounce(&turn, BLOCKED).await;
    club.pass(HOUR).await;
    let id = club.queue().await[0].id;
    let on_its_way = club.server.store.read().await.unwrap().queued_letter(id).await.unwrap().unwrap();
    club.bounce(&turn, BLOCKED).await;
    let mut db = club.server.store.write().await.unwrap();
    let club_time = db.heartbeat().await.unwrap().club;
    assert_eq!(db.letters_sent([(&on_its_way, "text")], club_time).await.unwrap(), [id]);
    assert_eq!(db.queued_letter(id).await.unwrap().unwrap().fate, Fate::Bounced);
}

#[tokio::test]
async fn a_digest_that_stood_in_for_the_turn_mail_stops_the_clock_too() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("-clock=4d").await;
    club.answer(&receipt, "set digest on", "info").await;
    club.answer(&turn, "a6", "receipt").await;
    club.bounce_all_to("bob", DAY, 6).await;
    club.take("alice", "info").says("not getting through to bob");
    club.is_quiet();
}

#[tokio::test]
async fn a_turn_that_comes_back_after_its_copy_is_gone_is_written_anew() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("-clock=20d").await;
    club.wait(DAY * 8).await;
    club.server.prune().await.unwrap();
    for _ in 0..2 {
        club.bounce(&turn, BLOCKED).await;
    }
    club.take("alice", "turn").says("came back undelivered").says("Mon 1 Feb 09:00");
    club.is_quiet();
}

#[tokio::test]
async fn the_clock_runs_again_once_the_mailbox_turns_out_not_to_exist() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("-clock=2d").await;
    club.bounce(&turn, "550 5.1.1 Your address is blacklisted").await;
    club.is_quiet();
    club.bounce(&turn, "550 5.1.1 User unknown").await;
    club.take("bob", "info").says("does not exist");
    club.wait(DAY * 2).await;
    assert!(club.is_won_by("bob"));
}

#[tokio::test]
async fn a_challenger_hears_of_a_mistyped_domain_at_once_and_of_other_trouble_in_the_end() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("ataxx", "b6").await;
    club.bounce(&invitation, "550 5.4.4 Host or domain name not found").await;
    club.take("alice", "info").says("does not exist").says("Check the address");

    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("ataxx", "b6").await;
    club.bounce(&invitation, "552 5.2.2 Mailbox full").await;
    club.bounce_all_to("bob", DAY, 5).await;
    club.take("alice", "info").says("invitation to bob could not be delivered");
}

#[tokio::test]
async fn a_forged_mail_in_quarantine_saves_nobody_from_the_clock() {
    for subject in ["ataxx move 101 a6", "ataxx move 101 alice wrong-guess a6"] {
        let mut club = TestClub::new().await;
        club.sign_up("alice", "plum-tree").await;
        club.under_way("-clock=2d").await;
        club.crash_on(Mail { from: "alice".into(), subject: subject.into(), ..Mail::default() }).await;
        club.work().await;
        club.take("alice", "refusal");
        club.wait(DAY * 2).await;
        assert!(club.is_won_by("bob"), "{subject}");
    }
}

#[tokio::test]
async fn no_copy_of_a_letter_outlives_the_erasure_of_someone_it_names() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("").await;
    club.answer(&turn, "a6\nI live in Plumtree Lane", "receipt").await;
    club.unread.clear();
    assert!(club.remembers("Plumtree"));
    let alice = club.server.store.read().await.unwrap().player_called("alice").await.unwrap().unwrap();
    club.server.transact(async |club| club.erase(alice.id).await).await.unwrap();
    club.work().await;
    club.bounce(&receipt, BLOCKED).await;
    assert!(!club.remembers("Plumtree"));
}

#[tokio::test]
async fn an_erasure_takes_a_bounced_invitation_and_the_reports_on_its_own_mail_with_it() {
    let mut club = TestClub::new().await;
    let (receipt, invitation) = club.invite("ataxx", "b6").await;
    club.bounce(&invitation, BLOCKED).await;
    club.bounce(&receipt, BLOCKED).await;
    let alice = club.server.store.read().await.unwrap().player_called("alice").await.unwrap().unwrap();
    club.server.transact(async |club| club.erase(alice.id).await).await.unwrap();
    club.wait(HOUR).await;
    assert!(!club.unread.iter().any(|letter| letter.fact("Event") == "invitation"));
    club.server.store.scrub().await.unwrap();
    assert!(!club.remembers("rfc822; alice@"));
}

#[tokio::test]
async fn a_turn_for_a_mailbox_that_is_gone_goes_to_the_next_address() {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", "signup alice plum-tree spare@example.test", "confirm").await;
    club.answer(&confirm, "yes", "info").await;
    let asked = club.take("spare", "confirm");
    club.answer(&asked, "yes", "info").await;
    let (turn, _) = club.under_way("-clock=3d").await;
    club.wait(DAY).await;
    club.bounce(&turn, "550 5.1.1 User unknown").await;
    club.take("spare", "turn").says("Fri 8 Jan 09:00");
    club.is_quiet();
}

#[tokio::test]
async fn a_digest_does_not_wait_behind_a_deferred_letter() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("-clock=4d").await;
    let info = club.answer(&receipt, "set digest on", "info").await;
    let defer = async |club: &mut Club<'_>| {
        let id = club.db.letter_keyed(&Key::all_in(&info.text).collect::<Vec<_>>()).await?.unwrap().id;
        club.db.take_back_letter(id).await?;
        let letter = club.db.queued_letter(id).await?.unwrap();
        let failure = Failure { fate: Fate::Deferred, smtp_code: Some(452), words: "452 4.2.2 Full".into() };
        club.db.letter_failed(&letter, &failure, Some(club.now + HOUR * 23 + TimeDelta::minutes(30))).await
    };
    club.server.transact(defer).await.unwrap();
    club.answer(&turn, "a6", "receipt").await;
    club.wait(HOUR * 23).await;
    club.take("bob", "info").says("101");
    club.is_quiet();
}
