//! `turnpost tournament open`, `invite` and `schedule`.

use anyhow::{Result, ensure};
use chrono::{NaiveDate, NaiveTime};
use serde_json::json;

use super::show::{find, schedule_json, state_name};
use crate::{
    cli::{
        operate::{Output, fields, who},
        replay::find_game,
    },
    club::{Guests, NewTournament, NotDone},
    daemon::Server,
    domain::{
        limits,
        period::Period,
        schedule::{Interval, Schedule},
        time::{WallTime, stamp},
        tournament::{Status, Tournament},
    },
    rules::Kind,
};

/// How long an edition takes entries, unless `--begins` says.
const TIME_TO_JOIN: Period = Period::days(7);

#[derive(clap::Args)]
pub struct Invitation {
    name: String,
    /// Handles and addresses
    #[arg(required = true)]
    who: Vec<String>,
    /// Words to go with each invitation
    #[arg(long, value_name = "TEXT", value_parser = note)]
    note: Option<String>,
}

#[derive(clap::Args)]
pub struct New {
    #[arg(value_parser = find_game)]
    game: &'static Kind,
    /// One word, which no tournament has had
    name: String,
    /// Handles and addresses to invite
    who: Vec<String>,
    /// Words to go with each invitation
    #[arg(long, value_name = "TEXT", value_parser = note)]
    note: Option<String>,
    /// roundrobin (the default), swiss, knockout or league
    #[arg(long)]
    format: Option<String>,
    /// Of a Swiss
    #[arg(long, value_name = "N")]
    rounds: Option<String>,
    /// In a round robin, each pair plays twice
    #[arg(long)]
    double: bool,
    /// Begin once this many have joined
    #[arg(long, value_name = "N")]
    places: Option<String>,
    /// After a time such as 7d, or on a date in UTC such as 2027-03-01
    #[arg(long, value_name = "WHEN")]
    begins: Option<String>,
    /// As in a challenge, such as 3d or 10d+1d
    #[arg(long)]
    clock: Option<String>,
    /// Only those who are invited can join or look
    #[arg(long)]
    private: bool,
    /// Its games change no rating
    #[arg(long)]
    unrated: bool,
    /// Any other option of a challenge, such as size=9; may be repeated
    #[arg(long, value_name = "NAME[=VALUE]", allow_hyphen_values = true)]
    option: Vec<String>,
}

#[derive(clap::Args)]
pub struct Recurring {
    #[command(flatten)]
    new: New,
    /// week, month, quarter, year, or some days such as 14d
    #[arg(long, value_name = "INTERVAL")]
    every: Interval,
    /// The day, in UTC, on which the second edition opens; without it, one interval from now
    #[arg(long, value_name = "YYYY-MM-DD")]
    next: Option<NaiveDate>,
}

impl New {
    /// As an organiser would type them.
    fn options(&self) -> Vec<String> {
        let Self { format, rounds, places, begins, clock, .. } = self;
        let valued = [("format", format), ("rounds", rounds), ("places", places), ("begins", begins), ("clock", clock)];
        let valued = valued.into_iter().filter_map(|(name, value)| Some(format!("-{name}={}", value.as_ref()?)));
        let flags = [("double", self.double), ("private", self.private), ("unrated", self.unrated)];
        let flags = flags.into_iter().filter(|&(_, is_set)| is_set).map(|(name, _)| format!("-{name}"));
        valued.chain(flags).chain(self.option.iter().map(|word| format!("-{}", word.trim_start_matches('-')))).collect()
    }
}

fn note(typed: &str) -> Result<String> {
    let most = limits::COMMENT_CHARACTERS;
    ensure!(typed.chars().count() <= most, "a note has at most {most} characters");
    Ok(typed.trim().chars().filter(|&c| !c.is_control() || c == '\n').collect())
}

pub async fn open(server: &Server, new: &New) -> Result<Output> {
    let (name, options) = (new.name.to_lowercase(), new.options());
    let guests = Guests { who: &new.who, greeting: new.note.as_deref() };
    let wanted = NewTournament { kind: new.game, name: &name, options: &options, guests };
    let opened =
        server.transact(async |club| club.open_tournament(None, wanted).await.map_err(NotDone::for_the_operator));
    report(server, &opened.await?, &new.who).await
}

pub async fn invite(server: &Server, Invitation { name, who, note }: &Invitation) -> Result<Output> {
    let invited = server.transact(async |club| {
        let (mut tournament, guests) = (find(club.db, name).await?, Guests { who, greeting: note.as_deref() });
        club.invite_to_tournament(None, &mut tournament, guests).await.map_err(NotDone::for_the_operator)?;
        Ok(tournament)
    });
    report(server, &invited.await?, who).await
}

pub async fn schedule(server: &Server, &Recurring { ref new, every, next }: &Recurring) -> Result<Output> {
    let (now, mut options) = (server.now(), new.options());
    match options.iter().find_map(|word| word.strip_prefix("-begins=")) {
        Some(begins) => {
            ensure!(begins.parse::<Period>().is_ok(), "--begins counts from each opening, so give a time such as 7d")
        }
        None => options.push(format!("-begins={TIME_TO_JOIN}")),
    }
    let anchor = next.map_or(now, |day| WallTime::from(day.and_time(NaiveTime::MIN).and_utc()));
    ensure!(next.is_none() || anchor > now, "--next must be a day that is still to come");
    let mut schedule =
        Schedule { name: new.name.to_lowercase(), kind: new.game, options, every, anchor, edition: 0, due: now };
    let guests = Guests { who: &new.who, greeting: new.note.as_deref() };
    let first = server.transact(async |club| club.add_schedule(&mut schedule, guests).await).await?;

    let mut output = report(server, &first, &new.who).await?;
    output.text += &format!("\nThe next edition opens at {}.", stamp(schedule.due.utc()));
    output.json["schedule"] = schedule_json(&schedule);
    Ok(output)
}

/// How the entries stand, and which of the guests have none.
async fn report(server: &Server, tournament: &Tournament, guests: &[String]) -> Result<Output> {
    let mut left_out = Vec::new();
    for guest in guests {
        let status = who::look_up(server, guest).await?.and_then(|player| tournament.status_of(player.id));
        left_out.extend((!matches!(status, Some(Status::Invited | Status::Joined))).then_some(guest.as_str()));
    }
    let handles = |status| tournament.with_status(status).map(|player| player.handle.as_str()).collect::<Vec<_>>();
    let (invited, joined) = (handles(Status::Invited), handles(Status::Joined));
    let begins = tournament.conditions.begins.map(WallTime::utc);
    let listed = |names: &[&str]| if names.is_empty() { "nobody".into() } else { names.join(", ") };
    let mut text = fields([
        ("Name", tournament.name.clone()),
        ("State", state_name(tournament.state)),
        ("Begins", begins.map_or("no date is set".into(), stamp)),
        ("Invited", listed(&invited)),
        ("Joined", listed(&joined)),
        ("Left out", listed(&left_out)),
    ]);
    if !left_out.is_empty() {
        text +=
            "\nA guest is left out who takes no mail, is banned, has declined before, or finds every place taken.\n";
    }
    let (name, state) = (&tournament.name, tournament.state);
    let json = json!({ "name": name, "state": state, "begins": begins, "invited": invited, "joined": joined, "left_out": left_out });
    Output::new(text, json)
}
