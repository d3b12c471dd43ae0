//! A match between two players, each opening played from every seat.

mod tally;

use std::{
    cmp::Ordering,
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::Context;
use chrono::Utc;
use rand::{
    RngExt, SeedableRng,
    rngs::SmallRng,
    seq::{IndexedRandom, SliceRandom},
};

use self::tally::Tally;
use crate::{
    config::Program,
    engines::{Client, Wanted},
    games::{self, ataxx::Ataxx},
    record::{self, GameResult, Header, Termination},
    rules::{Action, Game, Kind, Options, Seat, Viewer},
    search::{Budget, Effort, Level, montecarlo},
};

#[derive(clap::Args)]
pub struct Args {
    game: String,
    /// bot1 to bot5, random, generic (the search that knows only the rules) or an engine's command line.
    /// Add @MS for so many milliseconds a move
    player: String,
    /// The same, for every other seat
    rival: String,
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// By default, the fewest that the game allows
    #[arg(long)]
    seats: Option<usize>,
    /// Random plies at the start of each game
    #[arg(long, default_value_t = 0)]
    opening: usize,
    /// In Ataxx, make the opening of steps alone
    #[arg(long)]
    steps: bool,
    /// Stop as soon as it is clear whether the player is this many Elo points better, or no better at all
    #[arg(long, value_name = "ELO")]
    sequential: Option<f64>,
    /// Write each game's record to this folder, for another program to judge
    #[arg(long, value_name = "FOLDER")]
    records: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// An option for each engine in the match, such as UCI_Elo=1500. In GTP it is a command: level=5
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    engine_option: Vec<(String, String)>,
    /// Print each game's moves
    #[arg(long)]
    verbose: bool,
    /// The game's options, which come last. Values with commas between them take turns: -layout=open,ring
    #[arg(allow_hyphen_values = true, value_name = "-OPTION")]
    options: Vec<String>,
}

fn name_and_value(text: &str) -> anyhow::Result<(String, String)> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).context("it has no `=`")
}

/// For an engine or the generic search, when no time is given.
const DEFAULT_TIME: Duration = Duration::from_millis(50);

enum Contestant {
    Random,
    Generic,
    Bot(Level),
    Engine(Box<Client>),
}

struct Player {
    contestant: Contestant,
    time: Option<Duration>,
    /// How long each of its moves took.
    taken: Vec<Duration>,
}

impl Player {
    fn new(text: &str, kind: &Kind, args: &Args) -> anyhow::Result<Self> {
        let timed = text.rsplit_once('@').and_then(|(name, time)| Some((name, Some(time.parse().ok()?))));
        let (name, time) = timed.unwrap_or((text, None));
        let contestant = match (name, name.strip_prefix("bot").and_then(|number| Level::new(number.parse().ok()?))) {
            (_, Some(level)) => Contestant::Bot(level),
            ("random", _) => Contestant::Random,
            ("generic", _) => Contestant::Generic,
            _ => Contestant::Engine(Box::new(
                Client::start(&Program::for_match(name, kind, args.engine_option.clone())).with_context(|| {
                    format!("{name:?} is not bot1 to bot5, random, generic or an engine that works")
                })?,
            )),
        };
        Ok(Self { contestant, time: time.map(Duration::from_millis), taken: Vec::new() })
    }

    /// Chosen from the mover's own view, and then umpired as it is at a board.
    fn choose(&mut self, game: &Game, seat: Seat, rng: &mut SmallRng) -> anyhow::Result<Action> {
        let (seen, bot) = (game.observe(seat), games::bot(game.kind()));
        let (started, time) = (Instant::now(), self.time.unwrap_or(DEFAULT_TIME));
        let mut budget = Budget::unlimited().within(time);
        let action = match &mut self.contestant {
            Contestant::Random => {
                // In Kriegspiel the umpire turns some of them down.
                let mut moves = seen.legal_moves();
                moves.shuffle(rng);
                moves.into_iter().find_map(|text| game.umpire(game.move_of(seat, text), rng))
            }
            Contestant::Generic => {
                anyhow::ensure!(seen.is_complete(), "generic cannot play a game with secrets");
                montecarlo::think(game, &mut budget, rng).map(|thought| Action::Move(thought.best))
            }
            Contestant::Bot(level) if self.time.is_none() => bot.choose(&seen, *level, rng.random()),
            Contestant::Bot(level) => bot.choose_with(&seen, Effort { budget, ..level.effort() }, rng.random()),
            Contestant::Engine(engine) => match engine.analyse(&seen, time, Wanted::Move)? {
                Some(analysis) => analysis.action(&seen),
                None => bot.choose(&seen, Level::BEST, rng.random()),
            },
        };
        self.taken.push(started.elapsed());
        action.and_then(|action| game.umpire(action, rng)).context("a player found no move")
    }

    fn pace(&mut self) -> String {
        self.taken.sort();
        let at = |percent: usize| self.taken.get(self.taken.len().saturating_sub(1) * percent / 100).copied();
        format!("median {:.1?} a move, longest {:.1?}", at(50).unwrap_or_default(), at(100).unwrap_or_default())
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let kind = games::find(&args.game).with_context(|| format!("there is no game {:?}", args.game))?;
    let seats = args.seats.unwrap_or(*kind.about.sides.start()).max(1);
    let mut players = [Player::new(&args.player, kind, args)?, Player::new(&args.rival, kind, args)?];
    let (mut tally, mut plies) = (Tally::new(seats), 0);
    for number in 0..args.games as usize {
        let (round, seat) = (number / seats, number % seats);
        let rng = &mut SmallRng::seed_from_u64(args.seed.rotate_left(32) ^ round as u64);
        let mut game = open(kind, seats, args, round, rng)?;
        let result =
            play(&mut game, &mut players, Seat(seat), rng).with_context(|| format!("after {}", moves(&game)))?;
        tally.add(result);
        plies += game.plies();
        if args.verbose {
            println!("{tally}, seat {seat}: {}", moves(&game));
        }
        if let Some(folder) = &args.records {
            save(&game, Seat(seat), number + 1, folder)?;
        }
        if let Some(is_better) = args.sequential.and_then(|elo| tally.is_better_by(elo)) {
            println!("The sequential test finds the player {}.", if is_better { "better" } else { "no better" });
            break;
        }
    }
    println!("{}: {tally}", kind.about.name);
    println!("  {} plies a game", plies / tally.games());
    for (name, player) in [&args.player, &args.rival].into_iter().zip(&mut players) {
        println!("  {name}: {}", player.pace());
    }
    Ok(())
}

fn open(kind: &'static Kind, seats: usize, args: &Args, round: usize, rng: &mut SmallRng) -> anyhow::Result<Game> {
    let in_turn = |word: &String| match word.split_once('=') {
        Some((name, values)) => format!("{name}={}", values.split(',').cycle().nth(round).unwrap_or_default()),
        None => word.clone(),
    };
    let words: Vec<_> = args.options.iter().map(in_turn).collect();
    let mut game = kind.start(seats, &Options::resolve(kind.about.options, &words, rng)?)?;
    game.advance_with_chance(rng);
    for _ in 0..args.opening {
        let moves = match game.rules::<Ataxx>().filter(|_| args.steps) {
            Some(ataxx) => ataxx.position.steps().map(|step| step.to_string()).collect(),
            None => Some(game.main_moves()).filter(|moves| !moves.is_empty()).unwrap_or_else(|| game.legal_moves()),
        };
        game.play(moves.choose(rng).context("a game ended in its opening; lower --opening")?)?;
        game.advance_with_chance(rng);
    }
    Ok(game)
}

/// How the first player, in `seat`, did against the best of the others.
fn play(game: &mut Game, players: &mut [Player; 2], seat: Seat, rng: &mut SmallRng) -> anyhow::Result<Ordering> {
    for player in players.iter_mut() {
        if let Contestant::Engine(engine) = &mut player.contestant {
            engine.forget_game();
        }
    }
    while let Some(mover) = game.to_move() {
        if game.rules::<Ataxx>().is_some_and(|ataxx| !ataxx.ends_when_stuck && ataxx.position.wins_by_filling()) {
            return Ok(if mover == seat { Ordering::Greater } else { Ordering::Less });
        }
        let action = players[usize::from(mover != seat)].choose(game, mover, rng)?;
        game.apply(action)?;
        game.advance_with_chance(rng);
    }
    let mut places = game.outcome().context("the game stopped without a result")?.places;
    let own = places.remove(seat.0);
    Ok(places.into_iter().min().unwrap_or(own).cmp(&own))
}

fn moves(game: &Game) -> String {
    let moves = game.log().iter().filter_map(|(_, action)| action.notation()).map(String::from);
    game.options().words(game.kind().about.options).into_iter().chain(moves).collect::<Vec<_>>().join(" ")
}

fn save(game: &Game, seat: Seat, number: usize, folder: &Path) -> anyhow::Result<()> {
    let header = Header {
        number: number as i64,
        players_by_seat: (0..game.seats()).map(|each| if each == seat.0 { "player" } else { "rival" }.into()).collect(),
        date: Utc::now().date_naive(),
        site: "turnpost lab match".into(),
        ending: game.outcome().map(|outcome| GameResult {
            winners: outcome.winners().into_iter().map(Seat).collect(),
            how: Termination::Rules,
        }),
        round: None,
    };
    let record = record::export(&game.observe(Viewer::Public), &header);
    let path = folder.join(format!("{number}.{}", record.extension));
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    fs::write(&path, record.text).with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing;

    #[test]
    fn games_with_secrets_are_played_to_the_end() {
        for kind in testing::under_test().into_iter().filter(|kind| !kind.about.is_open()) {
            let (mut game, rng) = (testing::start(kind.about.name), &mut SmallRng::seed_from_u64(1));
            let mut players = [Contestant::Bot(Level::new(2).unwrap()), Contestant::Random].map(|contestant| Player {
                contestant,
                time: None,
                taken: Vec::new(),
            });
            game.advance_with_chance(rng);
            play(&mut game, &mut players, Seat(1), rng).unwrap();
            assert!(game.outcome().is_some(), "{}", kind.about.name);
        }
    }
}
