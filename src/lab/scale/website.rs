//! What the website's pages cost, in a large database and in one of a hundredth the size, and what a crowd of
//! visitors does to a move by mail.

use std::{
    collections::BTreeSet,
    fs,
    net::{Ipv4Addr, TcpListener},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use rand::{SeedableRng, rngs::StdRng};
use scraper::{Html, Selector};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::club::Club;
use crate::{config::Web, games, lab::long_games, web};

#[derive(clap::Args)]
pub struct Args {
    /// In the large database, which has a tenth as many players
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(10_000..))]
    boards: u32,
    /// Of each page, and of the move by mail
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    times: u32,
}

/// Longer than nearly all real games.
const LONG_GAME: usize = 300;
const CROWD: usize = 16;
const MOVES_AT_A_TIME: u32 = 20;
const PAGES: [&str; 14] = [
    "/",
    "/ataxx",
    "/ataxx/playing",
    "/ataxx/finished",
    "/ataxx/ratings",
    "/ataxx/ratings?after=500_1500_0",
    "/ataxx/ladder",
    "/ataxx/115",
    "/ataxx/115/board.png",
    "/ataxx/115/record",
    "/players/player105",
    "/tournaments",
    "/tournaments/cup",
    "/help/ataxx",
];

/// A club's site on loopback, until this is dropped.
struct Served {
    url: String,
    browser: ureq::Agent,
    _running: DropGuard,
}

pub async fn run(args: &Args) -> Result<()> {
    let (mut small, mut large) = (Club::found(args.boards / 100, 10).await?, Club::found(args.boards, 10).await?);
    for club in [&mut small, &mut large] {
        club.add_competitions().await?;
        println!("{}", club.census().await?);
    }
    let sites = [Served::of(&small)?, Served::of(&large)?];

    println!("\nProcessor time for a page, in the small club and in the large one");
    for path in PAGES {
        let mut means = [Duration::ZERO; 2];
        for _ in 0..args.times {
            for (site, mean) in sites.iter().zip(&mut means) {
                *mean += site.cost_of(path)? / args.times;
            }
        }
        let [small, large] = means;
        println!("{path:<32} {small:>9.2?} {large:>9.2?} {:>6.2} times", large.div_duration_f64(small));
    }

    println!("\nA board's page after up to {LONG_GAME} random plies: processor time, and bytes on a first visit");
    for kind in games::all() {
        let board =
            long_games::store_one(&small.server().store, kind, LONG_GAME, &mut StdRng::seed_from_u64(1)).await?;
        let path = format!("/{}/{}", kind.about.name, board.number);
        let total = (0..args.times).map(|_| sites[0].cost_of(&path)).sum::<Result<Duration>>()?;
        let (name, bytes) = (kind.about.name, sites[0].first_visit(&path)?);
        println!("{name:<16} {:>4} plies {:>9.2?} {bytes:>7} bytes", board.plies(), total / args.times);
    }

    println!("\nThe front page and all its pictures: {} bytes", sites[0].first_visit("/")?);

    moves_beside_a_crowd(&mut large, &sites[1], args.times).await
}

/// Quiet and crowded spells take turns, so that a busy machine slows both.
async fn moves_beside_a_crowd(club: &mut Club, site: &Served, times: u32) -> Result<()> {
    let (mut totals, mut pages, mut crowded_for) = ([Duration::ZERO; 2], 0, Duration::ZERO);
    let spells = times.div_ceil(MOVES_AT_A_TIME);
    for _ in 0..spells {
        for (total, visitors) in totals.iter_mut().zip([0, CROWD]) {
            let (began, crowd) = (Instant::now(), Crowd::at(&site.url, visitors));
            for _ in 0..MOVES_AT_A_TIME {
                *total += club.make_a_move().await?;
            }
            pages += crowd.disperse()?;
            crowded_for += if visitors > 0 { began.elapsed() } else { Duration::ZERO };
        }
    }
    let [quiet, crowded] = totals.map(|total| total / (spells * MOVES_AT_A_TIME));
    let (ratio, rate) = (crowded.div_duration_f64(quiet), f64::from(pages) / crowded_for.as_secs_f64());
    println!("\nA move by mail takes {quiet:.2?}, and {crowded:.2?} ({ratio:.2} times) while {CROWD} visitors load");
    println!("these pages without pause, {rate:.0} a second.");
    Ok(())
}

struct Crowd {
    is_done: Arc<AtomicBool>,
    visitors: Vec<thread::JoinHandle<Result<u32>>>,
}

impl Crowd {
    fn at(url: &str, visitors: usize) -> Self {
        let is_done = Arc::new(AtomicBool::new(false));
        let visitor = |number| {
            let (url, is_done, browser) = (url.to_owned(), is_done.clone(), browser());
            thread::spawn(move || {
                let mut paths = PAGES.iter().cycle().skip(number).take_while(|_| !is_done.load(Relaxed));
                paths.try_fold(0, |pages, path| fetch(&browser, &url, path).map(|_| pages + 1))
            })
        };
        Self { visitors: (0..visitors).map(visitor).collect(), is_done }
    }

    /// Gives the number of pages that they loaded.
    fn disperse(self) -> Result<u32> {
        self.is_done.store(true, Relaxed);
        self.visitors.into_iter().map(|visitor| visitor.join().ok().context("a visitor panicked")?).sum()
    }
}

impl Served {
    fn of(club: &Club) -> Result<Self> {
        let (listener, running) = (TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, CancellationToken::new());
        let settings = Web { requests_per_minute: u32::MAX, ..Web::at(listener.local_addr()?) };
        let (site, _) = club.server().site(settings.clone());
        drop(web::start(site, listener, running.clone())?);
        let served = Self { url: settings.url, browser: browser(), _running: running.drop_guard() };
        // Templates are compiled, and statements prepared, at their first use.
        PAGES.iter().try_for_each(|path| served.cost_of(path).map(drop))?;
        Ok(served)
    }

    fn cost_of(&self, path: &str) -> Result<Duration> {
        let before = time_of_other_threads()?;
        fetch(&self.browser, &self.url, path)?;
        // A thread's time is brought up to date when it goes to sleep.
        thread::sleep(Duration::from_millis(2));
        Ok(time_of_other_threads()?.saturating_sub(before))
    }

    /// The page and every file that it needs, with no compression.
    fn first_visit(&self, path: &str) -> Result<usize> {
        let text_at = |path: &str| anyhow::Ok(String::from_utf8(fetch(&self.browser, &self.url, path)?)?);
        let (page, mut seen) = (text_at(path)?, BTreeSet::new());
        let (document, selector) = (Html::parse_document(&page), Selector::parse("link, script, img, use").ok());
        let links = document.select(selector.as_ref().context("a bad selector")?);
        let links = links.filter_map(|element| element.attr("href").or(element.attr("src"))?.split('#').next());
        let (mut wanted, mut bytes): (Vec<_>, _) =
            (links.filter(|link| !link.is_empty()).map(String::from).collect(), page.len());
        while let Some(link) = wanted.pop() {
            if seen.insert(link.clone()) {
                let (file, (folder, _)) = (text_at(&link)?, link.rsplit_once('/').unwrap_or_default());
                let imports = file.split("from \"./").skip(1).filter_map(|rest| rest.split('"').next());
                wanted.extend(imports.map(|name| format!("{folder}/{name}")));
                bytes += file.len();
            }
        }
        Ok(bytes)
    }
}

fn browser() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).build().into()
}

/// Any status but success is a fault.
fn fetch(browser: &ureq::Agent, url: &str, path: &str) -> Result<Vec<u8>> {
    Ok(browser.get(format!("{url}{path}")).call().with_context(|| path.to_owned())?.body_mut().read_to_vec()?)
}

/// The processor time of the site and its database. The visitor is this thread, and is left out.
fn time_of_other_threads() -> Result<Duration> {
    let own = fs::canonicalize("/proc/thread-self").context("this benchmark needs Linux")?;
    let mut nanoseconds = 0;
    for thread in fs::read_dir("/proc/self/task")? {
        let thread = thread?.path();
        if thread.file_name() != own.file_name() {
            let figures = fs::read_to_string(thread.join("schedstat"))?;
            nanoseconds += figures.split(' ').next().unwrap_or_default().parse::<u64>()?;
        }
    }
    Ok(Duration::from_nanos(nanoseconds))
}
