//! The processor time of a move, against another build's. `docs/performance.md` has the method.

use std::{fs, thread::sleep, time::Duration};

use mail_parser::MessageParser;
use percent_encoding::percent_decode_str;
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::support::{Letter, Mail, Process, Site, wait_until};

/// Every release has these, and links to their moves.
const GAMES: [&str; 6] = ["ataxx", "chess", "go -size=9", "checkers", "reversi", "hex -size=9"];
/// `/proc` counts in hundredths of a second.
const TICK: Duration = Duration::from_millis(10);

/// One build, with a club of its own.
struct Contender {
    /// `None` where mail is piped. It is dropped before its site.
    server: Option<Process>,
    site: Site,
    /// The latest letter to whoever is to move on each board.
    turns: Vec<Letter>,
    rng: StdRng,
    spent: Duration,
}

impl Contender {
    fn start(site: Site, boards: usize) -> Self {
        let server = (!site.is_piped()).then(|| site.serve());
        let mut new = Self { server, site, turns: Vec::new(), rng: StdRng::seed_from_u64(1), spent: Duration::ZERO };
        let challenge = |(n, game): (usize, &&str)| {
            let (game, options) = game.split_once(' ').unwrap_or((game, ""));
            Mail::new(
                &format!("a{n:03}x@example.test"),
                &format!("{game} challenge b{n:03}x@example.test {options}"),
                "",
            )
        };
        let challenges: Vec<_> = GAMES.iter().cycle().take(boards).enumerate().map(challenge).collect();
        let confirmed: Vec<_> = new.exchange(&challenges, 1).iter().map(|confirm| confirm.reply("yes")).collect();
        new.turns = new.exchange(&confirmed, 2).into_iter().filter(|letter| letter.event() == "receipt").collect();
        new
    }

    /// The answers, in the order of their boards.
    fn exchange(&mut self, mails: &[Mail], answers_each: usize) -> Vec<Letter> {
        mails.iter().for_each(|mail| self.site.send(mail));
        let mut letters = Vec::new();
        while letters.len() < answers_each * mails.len() {
            wait_until("an answer", || {
                sleep(Duration::from_millis(50));
                let had = letters.len();
                letters.extend(self.site.take_all());
                letters.len() > had
            });
        }
        letters.sort_by(|one, other| one.to.as_bytes()[1..].cmp(&other.to.as_bytes()[1..]));
        letters
    }

    /// Makes a random move on each board, so many at a time.
    fn play_round(&mut self, at_once: usize) {
        let reply = |turn: &Letter| turn.reply(moves_in(turn).choose(&mut self.rng).unwrap());
        let replies: Vec<_> = std::mem::take(&mut self.turns).iter().map(reply).collect();
        let before = self.processor_time();
        for mails in replies.chunks(at_once) {
            let answers = self.exchange(mails, 2);
            self.turns.extend(answers.into_iter().filter(|letter| letter.event() == "turn"));
        }
        assert_eq!(self.turns.len(), replies.len());
        // For what a server does after its last letter has left.
        sleep(Duration::from_millis(200));
        self.spent += self.processor_time() - before;
    }

    /// In user space and in the kernel: the server's, or else that of our children who have ended (proc_pid_stat(5)).
    fn processor_time(&self) -> Duration {
        let (process, field) = self.server.as_ref().map_or(("self".into(), 16), |server| (server.id().to_string(), 14));
        let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
        let from_third = stat.rsplit_once(") ").unwrap().1.split(' ');
        from_third.skip(field - 3).take(2).map(|ticks| TICK * ticks.parse().unwrap()).sum()
    }
}

/// The moves that a letter links to.
fn moves_in(turn: &Letter) -> Vec<String> {
    let html = MessageParser::new().parse(&turn.raw).unwrap().body_html(0).unwrap().into_owned();
    let links = html.split_once("class=\"turnpost-moves\"").unwrap().1.split_once("body=help").unwrap().0;
    let bodies = links.split("body=").skip(1).map(|link| percent_decode_str(link.split('"').next().unwrap()));
    let moves = bodies.map(|body| body.decode_utf8().unwrap().lines().next().unwrap().to_owned());
    moves.filter(|typed| !["pass", "swap"].contains(&typed.as_str())).collect()
}

/// The builds take turns, since the machine's speed drifts.
fn compare(what: &str, site: fn() -> Site, boards: usize, at_once: usize, rounds: u32) {
    let Some(earlier) = std::env::var_os("TURNPOST_BEFORE") else { panic!("set TURNPOST_BEFORE to the earlier build") };
    let mut both = [site(), site().run_by(earlier)].map(|site| Contender::start(site, boards));
    // The first two moves also accept the challenge and bring the rules.
    for round in 0..2 + rounds {
        for turn in [round, round + 1] {
            let contender = &mut both[turn as usize % 2];
            contender.play_round(at_once);
            if round < 2 {
                contender.spent = Duration::ZERO;
            }
        }
    }
    let [now, before] = both.map(|contender| contender.spent / (rounds * boards as u32));
    println!("{what}: {now:.2?} a move against {before:.2?}, {:.2} times as much", now.div_duration_f64(before));
}

#[test]
#[ignore = "a benchmark; needs root, Dovecot and Postfix"]
fn by_imap_in_a_rush() {
    compare("IMAP, in a rush", || Site::on_real_mail("tls"), 90, 90, 12);
}

#[test]
#[ignore = "a benchmark; needs root, Dovecot and Postfix"]
fn by_imap_one_at_a_time() {
    compare("IMAP, one at a time", || Site::on_real_mail("tls"), 6, 1, 12);
}

#[test]
#[ignore = "a benchmark"]
fn by_maildir_in_a_rush() {
    compare("Maildir, in a rush", Site::on_maildirs, 90, 90, 12);
}

#[test]
#[ignore = "a benchmark"]
fn by_pipe() {
    compare("A pipe", Site::piped, 12, 1, 12);
}
