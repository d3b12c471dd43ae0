//! What the end of a game does to its ladder, and how that is taken back.

use anyhow::Result;

use crate::{
    club::transaction::Club,
    domain::{
        board::{Board, Cause, Ending},
        ladder::{LadderGame, Place, REST},
        player::PlayerId,
    },
    rules::Kind,
    text::phrase::say,
};

impl Club<'_> {
    /// Does nothing for a board that is on no ladder. Each player's game-over letter gets their place.
    pub(in crate::club) async fn score_on_ladder(&mut self, board: &Board) -> Result<()> {
        let (Some(mut game), Some(ending)) = (self.db.ladder_game(board.id).await?, board.ending()) else {
            return Ok(());
        };
        let (kind, late) = (board.kind(), lost_on_time(board, ending));
        if ending.winners().iter().any(|&seat| board.players[seat].id == game.challenger) {
            game.climbed_from = self.climb(kind, &game).await?;
        }
        if let Some(player) = late {
            game.dropped_from = self.step_off(kind, player).await?.map(|(place, _)| place);
        }
        game.rests_until = Some(if ending.is_cancelled() { self.now } else { self.now + REST });
        self.db.save_ladder_game(&game).await?;

        let (title, size) = (kind.about.title, self.db.ladder_size(kind).await?);
        for player in &board.players {
            let old_place = game.climbed_from.filter(|_| player.id == game.challenger);
            let sentence = match self.db.ladder_place(kind, player.id).await? {
                Some(place) => say!(ladder_place_after_game, title, game = kind.about.name, place, size, old_place),
                None if late == Some(player.id) && game.dropped_from.is_some() => {
                    say!(ladder_dropped, title, game = kind.about.name)
                }
                None => continue,
            };
            self.drafts.add_under_board(player.id, board.id, sentence);
        }
        Ok(())
    }

    /// Puts a winning challenger just above the defender, unless they are higher by now. Returns where they came from.
    async fn climb(&mut self, kind: &Kind, game: &LadderGame) -> Result<Option<Place>> {
        let from = self.db.ladder_place(kind, game.challenger).await?.filter(|_| game.challenger_left.is_none());
        let to = game.defender_left.or(self.db.ladder_place(kind, game.defender).await?);
        let Some((from, to)) = from.zip(to).filter(|(from, to)| to < from) else { return Ok(None) };
        self.db.put_on_ladder(kind, game.challenger, to).await?;
        Ok(Some(from))
    }

    /// Takes back what `ending` did. A place that has been won since then stands.
    pub(in crate::club) async fn reopen_on_ladder(&mut self, board: &Board, ending: &Ending) -> Result<()> {
        let (Some(game), kind) = (self.db.ladder_game(board.id).await?, board.kind()) else { return Ok(()) };
        let in_play = LadderGame { rests_until: None, climbed_from: None, dropped_from: None, ..game };
        self.db.save_ladder_game(&in_play).await?;
        if let (Some(player), Some(old_place)) = (lost_on_time(board, ending), game.dropped_from) {
            let place = self.db.ladder_place(kind, player).await?.map_or(old_place, |now| now.min(old_place));
            self.db.put_on_ladder(kind, player, place).await?;
            self.db.note_place_left(kind, player, None).await?;
        }
        if let Some(old_place) = game.climbed_from
            && self.db.ladder_place(kind, game.challenger).await?.is_some_and(|place| place < old_place)
            && !self.db.has_climbed_since(kind, &game).await?
        {
            self.db.put_on_ladder(kind, game.challenger, old_place).await?;
        }
        Ok(())
    }
}

/// Running out of time against a bare king is no loss.
fn lost_on_time(board: &Board, ending: &Ending) -> Option<PlayerId> {
    match ending.cause {
        Cause::Time { seat } if !ending.winners().is_empty() => Some(board.players[seat].id),
        _ => None,
    }
}
