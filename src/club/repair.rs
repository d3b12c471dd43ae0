//! An operator takes back the end of a game, or gives up a damaged board.

use anyhow::{Result, anyhow, bail, ensure};

use super::{drafts::Purpose, transaction::Club};
use crate::{
    domain::{
        board::{Board, BoardId, Ending},
        event::{Before, Event},
        notice::{NoticeKind, Section},
    },
    rules::{Kind, Options},
    store::is_environmental,
    text::phrase::say,
};

/// What reopening a game did to one player's rating.
#[derive(serde::Serialize)]
pub struct Rerated {
    pub handle: String,
    pub rating: f64,
    /// False if the game ended before rating changes were kept. Then only its count as won, drawn or lost goes.
    pub taken_back: bool,
}

impl Club<'_> {
    pub async fn reopen(&mut self, id: BoardId) -> Result<Vec<Rerated>> {
        let mut board = self.db.board(id).await?;
        let before = Before::of(&board);
        let ending = board.reopen(self.club_now()).map_err(|why| anyhow!("that game cannot be reopened: {why}"))?;
        for player in board.remaining().map(|seat| &board.players[seat]) {
            ensure!(!player.banned, "{0} is banned; `turnpost player unban {0}` comes first", player.handle);
            ensure!(player.proved, "that game cannot be reopened: {} has left the club", player.handle);
        }
        self.reopen_tournament_game(id).await?;
        let rerated = self.take_back_ratings(&board, &ending).await?;
        self.db.forget_ending(id).await?;
        self.db.drop_review(id).await?;
        self.reopen_on_ladder(&board, &ending).await?;
        let ratings_taken_back = !rerated.is_empty() && rerated.iter().all(|each| each.taken_back);
        self.conclude(&mut board, before, None, vec![Event::Reopened { ratings_taken_back }]).await?;
        Ok(rerated)
    }

    async fn take_back_ratings(&mut self, board: &Board, ending: &Ending) -> Result<Vec<Rerated>> {
        let (kind, mut rerated) = (board.kind(), Vec::new());
        if !board.is_rated_by(ending) {
            return Ok(rerated);
        }
        for (seat, player) in board.seated() {
            let Some(standing) = self.db.standing(kind, player.id).await? else { continue };
            let change = self.db.rating_change(board.id, seat).await?;
            let earlier = standing.without(change, &ending.places, seat.0);
            match earlier {
                Some(earlier) => self.db.save_standing(kind, player.id, earlier).await?,
                None => self.db.drop_standing(kind, player.id).await?,
            }
            let (rating, taken_back) = (earlier.unwrap_or_default().rating, change.is_some() || earlier.is_none());
            rerated.push(Rerated { handle: player.handle.clone(), rating, taken_back });
        }
        Ok(rerated)
    }

    /// Makes a damaged board a sound one that is over. A game in play is cancelled, and a finished one keeps its
    /// result. Without `is_confirmed`, it only says what would be lost.
    pub async fn abandon(&mut self, id: BoardId, kind: &'static Kind, is_confirmed: bool) -> Result<()> {
        let was_open = self.db.is_board_open(id).await?;
        let (mut board, places, loss) = match self.db.salvage_board(id).await {
            Ok((board, None)) if board.flaw().is_none() => {
                bail!("that board is not damaged; `turnpost board adjudicate` ends a game")
            }
            Ok((board, _)) => {
                let places = board.ending().map(|ending| ending.places.clone()).unwrap_or_default();
                (board, places, "the moves that do not replay")
            }
            Err(fault) if is_environmental(&fault) => return Err(fault),
            Err(_) => {
                let options = Options::resolve(kind.about.options, &[] as &[&str], self.rng)?;
                let (board, places) = self.db.blank_board(id, kind, &options).await?;
                (board, places, "all its moves")
            }
        };
        ensure!(is_confirmed, "giving up that board drops {loss} for good; add --yes to go ahead");
        board.abandon(places);
        self.db.drop_review(id).await?;
        self.db.save_board(&mut board, self.now).await?;
        if was_open {
            for (seat, player) in board.seated() {
                let mut section = Section::new(NoticeKind::GameOver, say!(abandoned));
                self.show(&mut section, &board, Some(seat));
                self.drafts.tell(player, section, None, Purpose::News);
            }
        }
        if was_open || board.is_unproved() {
            self.after_ending(&board).await?;
        }
        Ok(())
    }
}
