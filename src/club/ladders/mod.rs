//! Ladders: joining, leaving and challenging. Each game for two has one.

mod results;
mod showing;

use anyhow::Result;

use super::{
    competitions::{Announce, Pairing},
    drafts::Purpose,
    refusal::{Refusable, refuse},
    transaction::{Actor, Club},
};
use crate::{
    domain::{
        board::{Competition, Proposal},
        ladder::{self, CHALLENGES, Climber, Obstacle, Place, Rung},
        limits,
        notice::Section,
        player::{Player, PlayerId},
    },
    games,
    rules::{Kind, Seat},
    text::phrase::{Phrase, say},
};

pub fn require_ladder(kind: &Kind) -> Result<(), Phrase> {
    if ladder::has_ladder(kind) { Ok(()) } else { Err(say!(no_ladder, title = kind.about.title)) }
}

impl Club<'_> {
    /// A newcomer starts at the bottom.
    pub async fn join_ladder(&mut self, player: &Player, kind: &Kind) -> Refusable {
        require_ladder(kind)?;
        let title = kind.about.title;
        let news = match self.db.ladder_place(kind, player.id).await? {
            Some(_) => say!(ladder_joined_before, title),
            None => {
                self.db.put_on_ladder(kind, player.id, Place::MAX).await?;
                say!(ladder_joined, title, challenges = CHALLENGES)
            }
        };
        Ok(self.send_ladder(player, kind, news).await?)
    }

    pub async fn leave_ladder(&mut self, player: &Player, kind: &Kind) -> Refusable {
        require_ladder(kind)?;
        match self.remove_from_ladder(player, kind, false).await? {
            Some(_) => Ok(()),
            None => refuse(not_on_ladder(kind)),
        }
    }

    /// The operator adds or moves a player. Returns their place, which is the bottom if `place` is past it.
    pub async fn place_on_ladder(&mut self, player: &Player, kind: &Kind, place: Place) -> Result<Place> {
        let place = self.db.put_on_ladder(kind, player.id, place).await?;
        self.send_ladder(player, kind, say!(ladder_placed, title = kind.about.title)).await?;
        Ok(place)
    }

    /// Tells the player, and returns the place that they had, if any.
    pub async fn remove_from_ladder(
        &mut self,
        player: &Player,
        kind: &Kind,
        by_operator: bool,
    ) -> Result<Option<Place>> {
        let Some((place, games)) = self.step_off(kind, player.id).await? else { return Ok(None) };
        let news = say!(ladder_left, title = kind.about.title, game = kind.about.name, games, by_operator);
        self.drafts.tell(player, section_about(kind, vec![news]), None, Purpose::News);
        Ok(Some(place))
    }

    /// For a player who is out of reach, and so is not told.
    pub(super) async fn leave_all_ladders(&mut self, player: PlayerId) -> Result<()> {
        for kind in self.db.ladder_places(player).await?.iter().filter_map(|(name, _)| games::find(name)) {
            self.step_off(kind, player).await?;
        }
        Ok(())
    }

    /// Their games go on, and remember the place that was at stake. Returns that, and how many games those are.
    async fn step_off(&mut self, kind: &Kind, player: PlayerId) -> Result<Option<(Place, u64)>> {
        let Some(place) = self.db.take_off_ladder(kind, player).await? else { return Ok(None) };
        Ok(Some((place, self.db.note_place_left(kind, player, Some(place)).await?)))
    }

    /// Starts the game at once. Blocks and policies count for nothing here, or they would be a way to decline.
    pub async fn challenge_on_ladder(
        &mut self,
        actor: &Actor,
        kind: &'static Kind,
        who: &str,
        greeting: Option<&str>,
    ) -> Refusable {
        require_ladder(kind)?;
        let me = self.db.climber(kind, actor.player.id, self.now).await?.ok_or_else(|| not_on_ladder(kind))?;
        let (defender, rung) = self.defender_named(kind, who).await?;
        if let Some(obstacle) = me.obstacle(&rung) {
            return refuse(explain(obstacle, kind, &me, &rung, &actor.player));
        }
        if me.challenges_left() == 0 {
            return refuse(say!(ladder_no_challenges_left, most = CHALLENGES));
        }
        self.count_challenge(actor).await?;
        if self.db.open_boards(defender.id, None, limits::OPEN_BOARDS).await?.len() == limits::OPEN_BOARDS {
            return refuse(say!(ladder_defender_is_full, who = defender.handle, game = kind.about.name));
        }
        let Proposal { terms, options, .. } = Proposal::read(kind, &[], self.config.clocks.shortest, self.rng)?;
        let news = say!(
            ladder_challenge,
            title = kind.about.title,
            challenger = actor.player.handle,
            old_place = me.place,
            defender = defender.handle,
            to = rung.place
        );
        let (players, announce) = ([actor.player.clone(), defender], Announce::AskedBy { seat: Seat(0), greeting });
        let pairing =
            Pairing { kind, options: &options, terms, players, competition: Competition::Ladder, news, announce };
        let board = self.start_pairing(pairing).await?;
        Ok(self.db.add_ladder_game(&board, me.player, rung.player).await?)
    }

    async fn defender_named(&mut self, kind: &Kind, who: &str) -> Refusable<(Player, Rung)> {
        let (title, game) = (kind.about.title, kind.about.name);
        if let Some(player) = self.players_named(&[who.to_owned()], false).await?.pop()
            && let Some(place) = self.db.ladder_place(kind, player.id).await?
            && let Some(rung) = self.db.rungs(kind, place..=place).await?.pop()
        {
            return Ok((player, rung));
        }
        refuse(say!(ladder_lacks_player, who, title, game))
    }
}

fn section_about(kind: &Kind, news: Vec<Phrase>) -> Section {
    let title = Some(say!(title_ladder, title = kind.about.title));
    Section { title, news, tournament: Some(Competition::Ladder.name(kind)), ..Section::default() }
}

fn not_on_ladder(kind: &Kind) -> Phrase {
    say!(not_on_ladder, title = kind.about.title, game = kind.about.name)
}

fn explain(obstacle: Obstacle, kind: &Kind, me: &Climber, other: &Rung, reader: &Player) -> Phrase {
    let (who, place, own_place) = (&other.handle, other.place, me.place);
    let why = match obstacle {
        Obstacle::Oneself => say!(ladder_oneself),
        Obstacle::Playing { number } => say!(ladder_playing, who, number),
        Obstacle::Below => say!(ladder_below, who, place, own_place),
        Obstacle::OutOfReach => {
            say!(ladder_out_of_reach, who, place, own_place, highest = ladder::reach(own_place).start())
        }
        Obstacle::Resting { until } => say!(ladder_resting, who, until = reader.settings.local_time(until)),
        Obstacle::Away { until } => say!(ladder_away, who, until = reader.settings.local_time(until)),
        Obstacle::FullyChallenged => say!(ladder_fully_challenged, who, most = CHALLENGES),
    };
    say!(ladder_refused, why, game = kind.about.name)
}
