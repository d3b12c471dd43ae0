//! What the end of a game does to its tournament, and the games that end because someone has gone.

use anyhow::{Context, Result, bail, ensure};

use super::notices::section_about;
use crate::{
    club::transaction::Club,
    domain::{
        board::{Board, BoardId, Cause},
        competition::{PairedOutcome, Seed},
        event::{Before, Event},
        tournament::{State, Status, Tournament},
    },
    rules::Seat,
    text::phrase::{Phrase, say},
};

impl Club<'_> {
    /// Counts a board that has ended, if it is a tournament's, and starts whatever was waiting for it.
    pub(in crate::club) async fn score_tournament_game(&mut self, board: &Board) -> Result<()> {
        // The games that a tournament ends itself are counted first, so they stop here.
        let Some((id, false)) = self.db.tournament_of(board.id).await? else { return Ok(()) };
        let mut tournament = self.db.tournament(id).await?;
        let index = index_of(&tournament, board.id).context("an open game is of a season that is over")?;
        for seat in board.timed_out().into_iter().filter(|&seat| !board.has_moved(seat)) {
            let seed = tournament.games[index].game.players[seat.0];
            self.withdraw_absentee(&mut tournament, seed, board.id).await?;
        }
        self.record_outcome(&mut tournament, index, board).await?;
        self.carry_on(&mut tournament, vec![index], None).await
    }

    /// Ends the games of those who are withdrawn, tells the players of these and of the games at the indices `ended`
    /// where they stand, and pairs whoever can now be paired. `resigning` has chosen to go.
    pub(super) async fn carry_on(
        &mut self,
        tournament: &mut Tournament,
        mut ended: Vec<usize>,
        resigning: Option<Seed>,
    ) -> Result<()> {
        let answering = self.drafts.answering.take();
        while let Some(index) = tournament.open_game_of_a_leaver() {
            self.end_deserted_game(tournament, index, resigning).await?;
            ended.push(index);
        }
        self.drafts.answering = answering;
        self.tell_places(tournament, &ended);
        self.advance(tournament).await
    }

    /// For someone who has let a clock run out without a move.
    async fn withdraw_absentee(&mut self, tournament: &mut Tournament, seed: Seed, board: BoardId) -> Result<()> {
        let (player, name) = (tournament.seeds[seed].player.clone(), tournament.name.clone());
        tournament.seeds[seed].withdrawn = true;
        self.db.save_seeded(tournament, seed).await?;
        self.db.set_entry(tournament, &player, Status::Left).await?;
        let games = tournament.open_games_of(player.id).saturating_sub(1);
        let news = say!(withdrawn_for_absence, name, games, board = self.db.board_name(board).await?);
        self.tell_about(tournament, &player, section_about(tournament, news));
        Ok(())
    }

    /// Whoever has stayed wins. Those who have gone are told of all their games at once, and not board by board.
    async fn end_deserted_game(
        &mut self,
        tournament: &mut Tournament,
        index: usize,
        resigning: Option<Seed>,
    ) -> Result<()> {
        let (id, seeds) = (tournament.games[index].board, tournament.games[index].game.players);
        let mut board = self.db.board_if_sound(id).await?;
        // Two who are both absent must not score by the order in which their timers go off.
        if let Some(board) = &board
            && let Some(seat) = board.seats().find(|seat| !tournament.seeds[seeds[seat.0]].withdrawn)
            && board.is_out_of_time(seat, self.heartbeat.club)
            && !board.has_moved(seat)
            && !self.is_flag_in_doubt(board, seat).await?
            && !self.db.has_pending_mail().await?
        {
            self.withdraw_absentee(tournament, seeds[seat.0], id).await?;
        }
        let stayer = seeds.iter().position(|&seed| !tournament.seeds[seed].withdrawn);
        let Some(board) = &mut board else {
            tournament.games[index].game.outcome =
                Some(stayer.map_or(PairedOutcome::Void, PairedOutcome::WonByForfeit));
            return self.db.save_tournament_game(tournament, index).await;
        };
        let (before, mut events) = (Before::of(board), Vec::new());
        match stayer.map(|seat| Seat(1 - seat)) {
            Some(seat) => {
                // Leaving is no way out of a lost game, and removing a player is no way to gain from them.
                board.table.terms.unrated |= board.has_moved(seat) && resigning != Some(seeds[seat.0]);
                board.leave(seat, Cause::Resigned { seat });
                events.push(Event::Resigned { seat });
            }
            None => board.cancel(Cause::CalledOff),
        }
        self.record_outcome(tournament, index, board).await?;
        Box::pin(self.conclude(board, before, None, events)).await?;
        for seeded in seeds.map(|seed| &tournament.seeds[seed]).into_iter().filter(|seeded| seeded.withdrawn) {
            self.drafts.take_back(seeded.player.id, id);
        }
        Ok(())
    }

    pub(super) async fn cancel_open_games(&mut self, tournament: &mut Tournament, why: &Phrase) -> Result<()> {
        let answering = self.drafts.answering.take();
        while let Some(index) = tournament.games.iter().position(|each| each.game.outcome.is_none()) {
            tournament.games[index].game.outcome = Some(PairedOutcome::Void);
            self.db.save_tournament_game(tournament, index).await?;
            let Some(mut board) = self.db.board_if_sound(tournament.games[index].board).await? else { continue };
            let before = Before::of(&board);
            board.cancel(Cause::CalledOff);
            self.conclude(&mut board, before, None, Vec::new()).await?;
            board.players.iter().for_each(|player| self.drafts.add_under_board(player.id, board.id, why.clone()));
        }
        self.drafts.answering = answering;
        Ok(())
    }

    async fn record_outcome(&mut self, tournament: &mut Tournament, index: usize, board: &Board) -> Result<()> {
        let ending = board.ending().context("a game that is not over has no outcome")?;
        let seeds = tournament.games[index].game.players;
        // Someone who resigns at once and stays in the tournament has been there, so that counts as played.
        let is_unplayed = board.forfeited_by().is_some_and(|seat| tournament.seeds[seeds[seat.0]].withdrawn);
        tournament.games[index].game.outcome = Some(match ending.winners()[..] {
            _ if ending.is_cancelled() => PairedOutcome::Void,
            [winner] if is_unplayed => PairedOutcome::WonByForfeit(winner.0),
            [winner] => PairedOutcome::Won(winner.0),
            _ => PairedOutcome::Drawn,
        });
        for (seat, seed) in board.seats().zip(seeds) {
            if board.has_moved(seat) && !std::mem::replace(&mut tournament.seeds[seed].has_moved, true) {
                self.db.save_seeded(tournament, seed).await?;
            }
        }
        self.db.save_tournament_game(tournament, index).await
    }

    /// Takes back a board's result, if it is a tournament's, along with a withdrawal of its players and any title.
    /// A fault says why that cannot be done, for the operator.
    pub(in crate::club) async fn reopen_tournament_game(&mut self, board: BoardId) -> Result<()> {
        let Some((id, _)) = self.db.tournament_of(board).await? else { return Ok(()) };
        let mut tournament = self.db.tournament(id).await?;
        let name = tournament.name.clone();
        ensure!(
            tournament.state != State::Cancelled,
            "that game cannot be reopened: the tournament {name} is cancelled"
        );
        let Some(index) = index_of(&tournament, board).filter(|&index| !tournament.is_built_on(index)) else {
            bail!("that game cannot be reopened: the tournament {name} has paired later games on its result");
        };
        tournament.games[index].game.outcome = None;
        self.db.save_tournament_game(&tournament, index).await?;
        for seed in tournament.games[index].game.players {
            let player = tournament.seeds[seed].player.clone();
            tournament.seeds[seed].withdrawn = false;
            self.db.save_seeded(&tournament, seed).await?;
            self.db.set_entry(&mut tournament, &player, Status::Joined).await?;
        }
        if std::mem::replace(&mut tournament.state, State::Playing) == State::Finished {
            self.db.set_titles(&tournament, &[]).await?;
            self.db.save_tournament(&tournament).await?;
            let news = say!(tournament_reopened, name, board = self.db.board_name(board).await?);
            self.tell_audience(&tournament, &section_about(&tournament, news));
        }
        Ok(())
    }
}

fn index_of(tournament: &Tournament, board: BoardId) -> Option<usize> {
    tournament.games.iter().position(|each| each.board == board)
}
