//! Benchmarks of the running server. They print their figures; `docs/performance.md` has the method.

use std::{
    fs::{self, File},
    io::Read,
    thread::{self, sleep},
    time::{Duration, Instant},
};

use crate::support::{Crowd, Game, Letter, Line, Mail, Process, SERVER, Site, Table, wait_until};

/// For the mail servers alone. Turnpost opens as many to a relay on loopback.
const CONNECTIONS: usize = 4;
/// A game of Ataxx, after b6 and f6.
const LATER_MOVES: &str = "a6 g6 a5 g5 b7 f7 b5 f5 f1 b1 g2 a2 f2 b2 g3";

/// Counts deliveries in Postfix's log, which takes far less of the machine than listing mailboxes.
struct Deliveries(File, String);

impl Deliveries {
    fn at(site: &Site) -> Self {
        Self(File::open(site.rig().dir().join("postfix.log")).unwrap(), String::new())
    }

    /// The time from the start of `work` until so many mails lie in their mailboxes.
    fn time<T>(&mut self, count: usize, work: impl FnOnce() -> T) -> (Duration, T) {
        self.fresh();
        let (began, done, mut delivered) = (Instant::now(), work(), 0);
        while delivered < count {
            wait_until("a delivery", || {
                sleep(Duration::from_micros(20 * (count - delivered).min(500) as u64));
                let fresh = self.fresh();
                delivered += fresh;
                fresh > 0
            });
        }
        (began.elapsed(), done)
    }

    fn fresh(&mut self) -> usize {
        self.0.read_to_string(&mut self.1).unwrap();
        let whole_lines = self.1.rfind('\n').map_or(0, |end| end + 1);
        self.1.drain(..whole_lines).as_str().matches("status=sent").count()
    }
}

fn post_all(site: &Site, mails: &[Mail]) {
    let mut line = Line::from_outside(site.rig());
    mails.iter().for_each(|mail| line.send(&mail.from, &mail.to, &mail.raw));
}

/// A letter to send again, made ready before the clock starts.
struct Replica {
    to: String,
    framed: String,
}

impl Replica {
    fn of(letter: &Letter) -> Self {
        // Without the marks of its first delivery, or Postfix sees a loop.
        let unmarked = letter.raw.find("\nFrom: ").and_then(|start| letter.raw.get(start + 1..)).unwrap();
        Self { to: letter.to.clone(), framed: Line::frame(unmarked) }
    }

    fn relay(&self, line: &mut Line) {
        line.send_framed(SERVER, &self.to, &self.framed);
    }
}

/// A figure from `/proc/PID/status`, in MB.
fn memory(server: &Process, name: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// The time that the server's threads have spent on a core.
fn cpu(server: &Process) -> Duration {
    let threads = fs::read_dir(format!("/proc/{}/task", server.id())).unwrap();
    let stats = threads.filter_map(|thread| fs::read_to_string(thread.unwrap().path().join("schedstat")).ok());
    stats.map(|stat| Duration::from_nanos(stat.split(' ').next().unwrap().parse().unwrap())).sum()
}

fn median<T: Copy + PartialOrd>(mut values: Vec<T>) -> T {
    values.sort_by(|one, other| one.partial_cmp(other).unwrap());
    values[values.len() / 2]
}

/// Lets a move for each board pile up, and times the answers against the same letters sent with no game server.
fn backlog(boards: usize, rounds: usize) {
    let mut site = Site::on_real_mail("starttls");
    let mut deliveries = Deliveries::at(&site);
    let challenge = |n| Mail::new(&format!("a{n}x@example.test"), &format!("ataxx challenge b{n}x@example.test"), "");
    let server = site.serve();
    deliveries.time(2 * boards, || post_all(&site, &(0..boards).map(challenge).collect::<Vec<_>>()));
    let openings: Vec<_> = site.take_all().iter().map(|confirm| confirm.reply("b6")).collect();
    deliveries.time(3 * boards, || post_all(&site, &openings));
    server.stop();

    let (mut letters, mut shares) = (site.take_all(), Vec::new());
    for typed in ["f6"].into_iter().chain(LATER_MOVES.split(' ')).take(rounds) {
        let turns = letters.iter().filter(|letter| letter.event() != "receipt");
        deliveries.time(boards, || post_all(&site, &turns.map(|turn| turn.reply(typed)).collect::<Vec<_>>()));
        let (ours, server) = deliveries.time(2 * boards, || site.serve());
        let (peak, busy) = (memory(&server, "VmHWM"), cpu(&server));
        server.stop();
        letters = site.take_all();
        assert_eq!(letters.iter().filter(|letter| letter.event() == "turn").count(), boards);

        let copies: Vec<_> = letters.iter().map(Replica::of).collect();
        let (rig, lanes) = (site.rig(), copies.chunks(copies.len().div_ceil(CONNECTIONS)));
        let relay_all = |lane: &[Replica]| {
            let mut line = Line::submission(rig);
            lane.iter().for_each(|copy| copy.relay(&mut line));
        };
        let (alone, ()) = deliveries.time(2 * boards, || {
            thread::scope(|scope| lanes.for_each(|lane| drop(scope.spawn(|| relay_all(lane)))));
        });
        site.take_all();
        let (rate, share) = (boards as f64 / ours.as_secs_f64(), alone.div_duration_f64(ours));
        println!(
            "{boards} moves: {ours:.2?} ({rate:.0} a second) against {alone:.2?}, {share:.2} of the ceiling; \
             {peak:.0} MB at the peak; {:.2?} of CPU a move; {} bytes a letter",
            busy / boards as u32,
            letters.iter().map(|letter| letter.raw.len()).sum::<usize>() / letters.len(),
        );
        shares.push(share);
    }
    println!("median: {:.2} of the ceiling", median(shares));
}

#[test]
#[ignore = "a benchmark; needs root, Dovecot and Postfix"]
fn a_backlog() {
    backlog(300, 15);
}

#[test]
#[ignore = "a benchmark; needs root, Dovecot and Postfix"]
fn ten_times_the_backlog() {
    backlog(3_000, 3);
}

/// From handing Postfix a move until both letters are delivered. The mail servers alone deliver the same mail, tell an
/// idling client of it, hand it over, and take the same two letters on connections that are already open.
#[test]
#[ignore = "a benchmark; needs root, Dovecot and Postfix"]
fn one_move() {
    let mut site = Site::on_real_mail("starttls");
    let _server = site.serve();
    let mut turn = Table::under_way(&mut site).turn;
    let (mut idler, mut deliveries) = (Line::imap(site.rig(), "games-twin"), Deliveries::at(&site));
    let mut lines = [(); 2].map(|()| Line::submission(site.rig()));
    let (mut ours, mut alone) = (Vec::new(), Vec::new());
    for typed in LATER_MOVES.split(' ') {
        let mail = turn.reply(typed);
        sleep(Duration::from_millis(700));
        ours.push(deliveries.time(3, || site.send(&mail)).0);
        let letters = site.take_all();
        let copies: Vec<_> = letters.iter().map(Replica::of).collect();

        idler.ask("i IDLE", "+ ");
        sleep(Duration::from_millis(700));
        let round_trip = || {
            site.send(&Mail { to: "games-twin@example.test".into(), ..mail });
            idler.hear("EXISTS");
            idler.ask("DONE\r\nf FETCH * BODY.PEEK[]", "f OK");
            thread::scope(|scope| {
                lines.iter_mut().zip(&copies).for_each(|(line, copy)| drop(scope.spawn(|| copy.relay(line))));
            });
        };
        alone.push(deliveries.time(3, round_trip).0);
        site.take_all();
        turn = letters.into_iter().find(|letter| letter.event() == "turn").unwrap();
    }
    let (ours, alone) = (median(ours), median(alone));
    println!("one move: {ours:.1?} against {alone:.1?}, {:.2} times as long", ours.div_duration_f64(alone));
}

#[test]
#[ignore = "a benchmark; needs root, Dovecot and Postfix"]
fn idle() {
    const WATCHED: Duration = Duration::from_secs(120);
    let mut site = Site::on_real_mail("tls");
    let server = site.serve();
    Table::under_way(&mut site);
    // Until spare threads have ended, and taken their share of the count with them.
    sleep(Duration::from_secs(15));
    let (cpu_before, memory_before) = (cpu(&server), memory(&server, "VmRSS"));
    sleep(WATCHED);
    let (busy, memory_after) = (cpu(&server) - cpu_before, memory(&server, "VmRSS"));
    println!(
        "idle for {WATCHED:?}: {busy:.1?} of CPU ({:.3}% of a core); {memory_before:.1} MB, then {memory_after:.1} MB",
        100.0 * busy.div_duration_f64(WATCHED)
    );
}

#[test]
#[ignore = "a benchmark; needs root, Dovecot and Postfix"]
fn memory_over_many_games() {
    let (mut site, mut moves) = (Site::on_real_mail("tls"), 0);
    let server = site.serve();
    while moves < 10_000 {
        let mut crowd = Crowd::challenge(&site, Game::recorded(40));
        crowd.play_out(&mut site);
        moves += crowd.moves;
        println!("after {moves} moves: {:.1} MB", memory(&server, "VmRSS"));
    }
}
