//! Waiting for any opponent. Seeks that ask for the same game start a board.

use anyhow::Result;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use super::{
    challenges::wrong_number_of_players,
    refusal::{Refusable, refuse},
    transaction::Club,
};
use crate::{
    domain::{
        board::{Origin, Proposal, explain},
        event::{Before, Event},
        limits,
        player::Player,
    },
    rules::Kind,
    store::Seek,
    text::phrase::say,
};

impl Club<'_> {
    /// Returns the events of the new board, or none if the player has to wait.
    pub async fn seek(&mut self, seeker: &Player, kind: &'static Kind, options: &[String]) -> Refusable<Vec<Event>> {
        let shortest = self.config.clocks.shortest;
        // With fixed lots, two people who both ask for a random layout ask for the same thing.
        let mut wanted = Proposal::read(kind, options, shortest, &mut StdRng::seed_from_u64(0))?;
        // Nobody is invited, and each reads their own language.
        self.require_language(&wanted.terms)?;
        wanted.terms.language = None;
        let seats = wanted.players.unwrap_or(*kind.about.sides.start());
        if !kind.about.is_for(seats) {
            return refuse(wrong_number_of_players(kind, seats));
        }
        let mut game = kind.start(seats, &wanted.options).map_err(|error| explain(kind, error))?;
        wanted.terms.opening = wanted.terms.opening.play(&mut game)?;
        if game.outcome().is_some() {
            return refuse(say!(over_before_it_starts));
        }
        let proposal = serde_json::json!([wanted.terms, wanted.options, seats]).to_string();
        let seek = Seek { kind, proposal: &proposal };
        self.require_room(seeker).await?;

        let mut players = self.fellow_seekers(&seek, seeker.clone(), seats).await?;
        if players.len() < seats {
            if self.db.add_seek(seeker.id, &seek, self.now, self.now + limits::SEEK_LIFE).await? > limits::SEEKS {
                return refuse(say!(too_many_seeks, most = limits::SEEKS));
            }
            return Ok(Vec::new());
        }
        for player in &players {
            self.db.drop_seeks(player.id, kind, Some(&proposal)).await?;
        }
        let drawn = Proposal::read(kind, options, shortest, self.rng)?;
        players.rotate_left(1);
        if drawn.random_seats {
            players.shuffle(self.rng);
        }
        let mut board = self.start_board(kind, &drawn.options, drawn.terms, players, Origin::Pairing).await?;
        let (before, seat) = (Before::unstarted(&board), board.seat_of(seeker.id));
        Ok(self.conclude(&mut board, before, seat, vec![Event::SeeksMet]).await?)
    }

    /// Returns how many seeks were dropped.
    pub async fn unseek(&mut self, seeker: &Player, kind: &Kind) -> Result<u64> {
        self.db.drop_seeks(seeker.id, kind, None).await
    }

    /// The seeker, then as many waiting players as are needed and would all sit down together.
    async fn fellow_seekers(&mut self, seek: &Seek<'_>, seeker: Player, seats: usize) -> Result<Vec<Player>> {
        let mut players = vec![seeker];
        for id in self.db.seekers(seek, self.now).await? {
            let mut other = self.db.player(id).await?;
            // Their policy is about challenges, and this they asked for.
            other.settings.board_limits.clear();
            let mut fits = players.len() < seats;
            for seated in &players {
                fits = fits
                    && seated.id != id
                    && self.would_play(&other, seated, seek.kind).await?
                    && !self.db.blocks(seated.id, id).await?;
            }
            if fits {
                players.push(other);
            }
        }
        Ok(players)
    }
}
