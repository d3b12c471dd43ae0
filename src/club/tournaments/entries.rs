//! Joining and leaving.

use anyhow::Result;

use super::notices::{conditions, how_it_begins, section_about};
use crate::{
    club::{
        refusal::{Refusable, refuse},
        transaction::Club,
    },
    domain::{
        limits,
        player::{Player, PlayerId},
        tournament::{State, Status, Tournament},
    },
    text::phrase::say,
};

impl Club<'_> {
    pub async fn join_tournament(&mut self, player: &Player, tournament: &mut Tournament) -> Refusable {
        let (name, status) = (tournament.name.clone(), tournament.status_of(player.id));
        let is_blocked = match &tournament.organiser {
            Some(organiser) if status != Some(Status::Invited) => self.db.blocks(organiser.id, player.id).await?,
            _ => false,
        };
        match status {
            // A second yes is no mistake.
            Some(Status::Joined) if !tournament.state.is_over() => {}
            _ if !tournament.takes_entries() => return refuse(say!(tournament_closed, name, state = tournament.state)),
            _ if is_blocked || status == Some(Status::Removed) || !tournament.is_visible_to(Some(player.id)) => {
                return refuse(say!(tournament_not_for_you, name));
            }
            _ if tournament.is_full() => {
                return refuse(say!(tournament_full, name, most = tournament.conditions.most_entrants()));
            }
            _ => {
                self.require_room_to_join(player).await?;
                self.db.set_entry(tournament, player, Status::Joined).await?;
            }
        }
        let (count, again) = (tournament.with_status(Status::Joined).count(), status == Some(Status::Joined));
        let mut section = section_about(tournament, say!(joined_tournament, name, count, again));
        if !tournament.is_ready() && tournament.active_seed_of(player.id).is_none() {
            section.next = vec![conditions(tournament), how_it_begins(tournament, Some(player))];
            section.next.push(say!(how_to_follow, name));
        }
        self.tell_about(tournament, player, section);
        Ok(self.begin_if_full(tournament).await?)
    }

    async fn require_room_to_join(&mut self, player: &Player) -> Refusable {
        if self.db.tournaments_with(player.id, Status::Joined).await?.len() >= limits::TOURNAMENTS_PER_PLAYER {
            return refuse(say!(in_too_many_tournaments, most = limits::TOURNAMENTS_PER_PLAYER));
        }
        self.require_room(player).await
    }

    /// Declines an invitation, or gives up a place.
    pub async fn leave_tournament(&mut self, player: &Player, tournament: &mut Tournament) -> Refusable {
        let name = &tournament.name;
        let news = match tournament.status_of(player.id) {
            Some(Status::Invited) => say!(declined_tournament, name),
            _ if tournament.state.is_over() => return refuse(say!(tournament_closed, name, state = tournament.state)),
            Some(Status::Joined) => say!(left_tournament, name, games = tournament.open_games_of(player.id)),
            _ => return refuse(say!(not_in_tournament, name)),
        };
        self.tell_about(tournament, player, section_about(tournament, news));
        Ok(self.withdraw(tournament, player, Status::Left).await?)
    }

    /// How many tournaments a player would be withdrawn from, or would cancel, by going.
    pub(in crate::club) async fn tournaments_at_stake(&mut self, player: PlayerId) -> Result<usize> {
        let mut at_stake = self.db.tournaments_with(player, Status::Joined).await?;
        for id in self.db.tournaments_run_by(player).await? {
            if !at_stake.contains(&id) && self.db.tournament(id).await?.state == State::Open {
                at_stake.push(id);
            }
        }
        Ok(at_stake.len())
    }

    /// For someone who has stopped their mail, signed off or been banned.
    pub(in crate::club) async fn leave_all_tournaments(&mut self, id: PlayerId) -> Result<()> {
        let player = self.db.player(id).await?;
        self.cancel_tournaments_of(id).await?;
        for status in [Status::Invited, Status::Joined] {
            for tournament in self.db.tournaments_with(id, status).await? {
                let mut tournament = self.db.tournament(tournament).await?;
                self.withdraw(&mut tournament, &player, Status::Left).await?;
            }
        }
        Ok(())
    }

    /// Takes a player out. If they are playing, they lose their open games, and the tournament goes on without them.
    pub(super) async fn withdraw(
        &mut self,
        tournament: &mut Tournament,
        player: &Player,
        status: Status,
    ) -> Result<()> {
        self.db.set_entry(tournament, player, status).await?;
        if let Some(seed) = tournament.active_seed_of(player.id).filter(|_| tournament.state == State::Playing) {
            tournament.seeds[seed].withdrawn = true;
            self.db.save_seeded(tournament, seed).await?;
            self.carry_on(tournament, Vec::new(), (status == Status::Left).then_some(seed)).await?;
        }
        Ok(())
    }
}
