//! Tournaments that the operator has set to recur.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::{
    refusal::NotDone,
    tournaments::{Guests, NewTournament},
    transaction::Club,
};
use crate::domain::{
    limits,
    schedule::Schedule,
    tournament::{Status, Tournament, is_name},
};

/// Whoever lets this many invitations in a row go by gets no more.
const EDITIONS_REMEMBERED: usize = 3;
/// For a hyphen and an edition's number.
const SUFFIX_CHARACTERS: usize = 5;

impl Club<'_> {
    /// Opens the first edition now, which shows that the options are sound. A name that was scheduled before goes on
    /// from its last edition.
    pub async fn add_schedule(&mut self, schedule: &mut Schedule, guests: Guests<'_>) -> Result<Tournament> {
        let (name, most) = (&schedule.name, limits::TOURNAMENT_NAME_CHARACTERS - SUFFIX_CHARACTERS);
        ensure!(
            is_name(name) && name.len() <= most,
            "a recurring tournament's name is one word of up to {most} letters, digits, hyphens and underscores"
        );
        ensure!(
            self.db.schedule(name).await?.is_none(),
            "{name} is scheduled already; `turnpost tournament unschedule {name}` comes first"
        );
        self.open_edition(schedule, guests).await
    }

    /// Opens one edition, however many fell due while the server was stopped.
    pub async fn attend_schedule(&mut self, name: &str) -> Result<()> {
        match self.db.schedule(name).await?.filter(|schedule| schedule.due <= self.now) {
            Some(mut schedule) => self.open_edition(&mut schedule, Guests::default()).await.map(drop),
            None => Ok(()),
        }
    }

    async fn open_edition(&mut self, schedule: &mut Schedule, guests: Guests<'_>) -> Result<Tournament> {
        schedule.edition += 1;
        while self.db.tournament_id(&schedule.name_of(schedule.edition)).await?.is_some() {
            schedule.edition += 1;
        }
        schedule.due = schedule.every.next(schedule.anchor, self.now);
        self.db.save_schedule(schedule).await?;

        let mut who = self.regulars(schedule).await?;
        who.truncate(limits::GUESTS_PER_MAIL.saturating_sub(guests.who.len()));
        who.extend_from_slice(guests.who);
        let (name, guests) = (schedule.name_of(schedule.edition), Guests { who: &who, ..guests });
        let new = NewTournament { kind: schedule.kind, name: &name, options: &schedule.options, guests };
        self.open_tournament(None, new).await.map_err(NotDone::for_the_operator)
    }

    /// The handles of those who joined one of the last editions and stayed. Leaving or being removed from a later one
    /// outweighs that.
    async fn regulars(&mut self, schedule: &Schedule) -> Result<Vec<String>> {
        let (mut handles, mut settled) = (Vec::new(), HashSet::new());
        for entry in self.last_editions(schedule).await?.into_iter().flat_map(|edition| edition.entries) {
            let is_latest_answer = entry.status != Status::Invited && settled.insert(entry.player.id);
            if is_latest_answer && entry.status == Status::Joined && entry.player.proved {
                handles.push(entry.player.handle);
            }
        }
        Ok(handles)
    }

    /// The latest first. A player may have taken such a name for a tournament of their own, which does not count.
    async fn last_editions(&mut self, schedule: &Schedule) -> Result<Vec<Tournament>> {
        let (mut editions, mut numbers) = (Vec::new(), (1..schedule.edition).rev());
        while editions.len() < EDITIONS_REMEMBERED
            && let Some(number) = numbers.next()
        {
            let named = self.db.tournament_named(&schedule.name_of(number)).await?;
            editions.extend(named.filter(|tournament| tournament.organiser.is_none()));
        }
        Ok(editions)
    }
}
