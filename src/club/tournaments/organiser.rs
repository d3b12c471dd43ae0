//! What an organiser does: opens, starts and cancels a tournament, removes an entrant, and writes to all.

use anyhow::Result;

use super::{
    invitations::Guests,
    notices::{blank_section, conditions, how_it_begins, section_about},
};
use crate::{
    club::{
        refusal::{Refusable, refuse},
        transaction::{Actor, Club},
    },
    domain::{
        competition::FEWEST_ENTRANTS,
        limits,
        notice::{Comment, NoticeKind, Section},
        player::{Player, PlayerId},
        tournament::{Conditions, Host, State, Status, Tournament, TournamentId, is_name},
    },
    rules::Kind,
    store::Tally,
    text::phrase::{Phrase, say},
};

pub struct NewTournament<'a> {
    pub kind: &'static Kind,
    /// In lower case.
    pub name: &'a str,
    pub options: &'a [String],
    pub guests: Guests<'a>,
}

impl Club<'_> {
    pub async fn open_tournament(&mut self, by: Option<&Actor>, new: NewTournament<'_>) -> Refusable<Tournament> {
        let NewTournament { kind, name, options, guests } = new;
        if !is_name(name) {
            return refuse(say!(
                bad_tournament_name,
                game = kind.about.name,
                most = limits::TOURNAMENT_NAME_CHARACTERS
            ));
        }
        if self.db.tournament_id(name).await?.is_some() {
            return refuse(say!(tournament_name_taken, name));
        }
        let organiser = by.map(|actor| actor.player.clone());
        let zone = organiser.as_ref().map(|player| player.settings.clone()).unwrap_or_default().zone();
        let host = Host { now: self.now, zone, shortest_clock: self.config.clocks.shortest };
        let mut tournament = Tournament {
            id: TournamentId::default(),
            name: name.into(),
            kind,
            organiser,
            conditions: Conditions::read(kind, options, host, self.rng)?,
            state: State::Open,
            created_at: self.now,
            entries: Vec::new(),
            season: 1,
            seeds: Vec::new(),
            games: Vec::new(),
            byes: Vec::new(),
        };
        self.require_language(&tournament.conditions.terms)?;
        if let Some(actor) = by {
            self.require_room_to_organise(actor).await?;
        }
        self.db.add_tournament(&mut tournament).await?;
        let invited = self.send_invitations(by, &mut tournament, guests).await?;
        if let Some(Actor { player, .. }) = by {
            let (title, private) = (kind.about.title, tournament.conditions.terms.private);
            let mut section = section_about(&tournament, say!(tournament_opened, name, title, private));
            section.news.extend(invited.in_words(name));
            section.next = vec![conditions(&tournament), how_it_begins(&tournament, Some(player))];
            section.next.push(say!(how_to_organise, name));
            section.choices = vec![format!("tournament {name} join")];
            self.tell_about(&tournament, player, section);
        }
        self.begin_if_full(&mut tournament).await?;
        Ok(tournament)
    }

    async fn require_room_to_organise(&mut self, actor: &Actor) -> Refusable {
        if self.db.tournaments_run_by(actor.player.id).await?.len() >= limits::TOURNAMENTS_PER_ORGANISER {
            return refuse(say!(too_many_tournaments, most = limits::TOURNAMENTS_PER_ORGANISER));
        }
        if self.db.count(Tally::Tournaments, actor.mailbox().as_str(), self.now).await? > limits::TOURNAMENTS_PER_DAY {
            return refuse(say!(too_many_tournaments_today, most = limits::TOURNAMENTS_PER_DAY));
        }
        Ok(())
    }

    pub async fn invite_to_tournament(
        &mut self,
        by: Option<&Actor>,
        tournament: &mut Tournament,
        guests: Guests<'_>,
    ) -> Refusable {
        require_organiser(by, tournament)?;
        if !tournament.takes_entries() {
            return refuse(say!(tournament_closed, name = tournament.name, state = tournament.state));
        }
        let news = self.send_invitations(by, tournament, guests).await?.in_words(&tournament.name);
        if let Some(actor) = by {
            self.tell_about(tournament, &actor.player, Section { news, ..blank_section(tournament) });
        }
        Ok(self.begin_if_full(tournament).await?)
    }

    pub async fn start_tournament(&mut self, by: Option<&Actor>, tournament: &mut Tournament) -> Refusable {
        require_organiser(by, tournament)?;
        let (name, count) = (&tournament.name, tournament.with_status(Status::Joined).count());
        match tournament.state {
            State::Playing => refuse(say!(tournament_begun_already, name)),
            _ if count < FEWEST_ENTRANTS => refuse(say!(too_few_to_start, name, count, fewest = FEWEST_ENTRANTS)),
            _ => Ok(self.begin_tournament(tournament).await?),
        }
    }

    /// Its open games end unrated. Those that are over stand.
    pub async fn cancel_tournament(&mut self, by: Option<&Actor>, tournament: &mut Tournament) -> Refusable {
        require_organiser(by, tournament)?;
        let why = say!(tournament_cancelled, name = tournament.name, who = by.map(|actor| &actor.player.handle));
        Ok(self.call_off(tournament, why).await?)
    }

    pub(super) async fn call_off(&mut self, tournament: &mut Tournament, why: Phrase) -> Result<()> {
        self.cancel_open_games(tournament, &why).await?;
        self.close_tournament(tournament, State::Cancelled).await?;
        self.tell_audience(tournament, &section_about(tournament, why));
        Ok(())
    }

    /// `who` is a handle or an address.
    pub async fn remove_entrant(&mut self, by: Option<&Actor>, tournament: &mut Tournament, who: &str) -> Refusable {
        require_organiser(by, tournament)?;
        let (name, player) = (tournament.name.clone(), self.player_named(who).await?);
        let status = player.as_ref().and_then(|player| tournament.status_of(player.id));
        let (Some(player), Some(Status::Invited | Status::Joined | Status::Left)) = (player, status) else {
            return refuse(say!(not_an_entrant, name));
        };
        // Or an organiser could lose a game unrated, and could never join again, having nobody to invite them.
        if by.is_some_and(|actor| actor.player.id == player.id) {
            return self.leave_tournament(&player, tournament).await;
        }
        let news = say!(entrant_removed, name, who = player.handle, games = tournament.open_games_of(player.id));
        let entrant = (status == Some(Status::Joined)).then_some(&player);
        for reader in by.map(|actor| &actor.player).into_iter().chain(entrant) {
            self.tell_about(tournament, reader, section_about(tournament, news.clone()));
        }
        Ok(self.withdraw(tournament, &player, Status::Removed).await?)
    }

    /// An entrant who has blocked the organiser gets nothing, and the organiser is not told so.
    pub async fn write_to_entrants(&mut self, actor: &Actor, tournament: &Tournament, text: Option<&str>) -> Refusable {
        let (name, writer) = (&tournament.name, &actor.player);
        if !tournament.is_organiser(writer.id) {
            return refuse(not_the_organiser(tournament));
        }
        let text = text.ok_or_else(|| say!(nothing_to_relay))?;
        if self.db.count(Tally::Circulars, actor.mailbox().as_str(), self.now).await? > limits::CIRCULARS_PER_DAY {
            return refuse(say!(too_many_circulars, most = limits::CIRCULARS_PER_DAY));
        }
        let section = Section {
            event: NoticeKind::Chat,
            comments: vec![Comment { from: Some(writer.handle.clone()), text: text.into() }],
            next: vec![say!(how_to_answer_message, who = writer.handle, broadcast = false)],
            ..section_about(tournament, say!(circular, name, who = writer.handle))
        };
        let is_reader = |player: &&Player| player.bot.is_none() && player.id != writer.id;
        let readers: Vec<_> = tournament.with_status(Status::Joined).filter(is_reader).collect();
        for reader in &readers {
            if !self.db.blocks(reader.id, writer.id).await? {
                self.tell_about(tournament, reader, section.clone());
            }
        }
        self.tell_about(
            tournament,
            writer,
            section_about(tournament, say!(circular_sent, name, count = readers.len())),
        );
        Ok(())
    }

    /// Acts on an open tournament whose time has come: to begin, or to lapse.
    pub async fn attend_tournament(&mut self, id: TournamentId) -> Result<()> {
        let mut tournament = self.db.tournament(id).await?;
        if tournament.due().is_none_or(|due| due > self.now) {
            return self.db.save_tournament(&tournament).await;
        }
        let (name, count) = (&tournament.name, tournament.with_status(Status::Joined).count());
        let why = match tournament.conditions.begins {
            Some(_) if count >= FEWEST_ENTRANTS => return self.begin_tournament(&mut tournament).await,
            Some(_) => say!(tournament_too_few, name, count, fewest = FEWEST_ENTRANTS),
            None => say!(tournament_lapsed, name, days = limits::OPEN_TOURNAMENT_LIFE.num_days()),
        };
        self.call_off(&mut tournament, why).await
    }

    /// For an organiser who has gone. The tournaments that have begun need nobody, and play on.
    pub(super) async fn cancel_tournaments_of(&mut self, organiser: PlayerId) -> Result<()> {
        for id in self.db.tournaments_run_by(organiser).await? {
            let mut tournament = self.db.tournament(id).await?;
            if tournament.state == State::Open {
                let why = say!(tournament_deserted, name = tournament.name);
                self.call_off(&mut tournament, why).await?;
            }
        }
        Ok(())
    }
}

/// Also refuses a tournament that is over.
fn require_organiser(by: Option<&Actor>, tournament: &Tournament) -> Refusable {
    if by.is_some_and(|actor| !tournament.is_organiser(actor.player.id)) {
        return refuse(not_the_organiser(tournament));
    }
    if tournament.state.is_over() {
        return refuse(say!(tournament_closed, name = tournament.name, state = tournament.state));
    }
    Ok(())
}

fn not_the_organiser(tournament: &Tournament) -> Phrase {
    say!(not_the_organiser, name = tournament.name, who = tournament.organiser.as_ref().map(|player| &player.handle))
}
