//! A tournament's course: its start, each round, the end of a season, and a league's next one.

use anyhow::{Result, anyhow};

use super::notices::{section_about, stage};
use crate::{
    club::{
        competitions::{Announce, Pairing},
        refusal::NotDone,
        transaction::Club,
    },
    domain::{
        board::{Board, Competition},
        competition::{Bye, FEWEST_ENTRANTS, Next, PairedGame, divisions},
        limits,
        player::Player,
        tournament::{BoardGame, Seeded, State, Status, Tournament},
    },
    text::phrase::say,
};

impl Club<'_> {
    pub(super) async fn begin_if_full(&mut self, tournament: &mut Tournament) -> Result<()> {
        if tournament.is_ready() { self.begin_tournament(tournament).await } else { Ok(()) }
    }

    pub(super) async fn begin_tournament(&mut self, tournament: &mut Tournament) -> Result<()> {
        let players = self.by_rating(tournament, tournament.with_status(Status::Joined).cloned().collect()).await?;
        tournament.conditions.fit_to(players.len());
        self.seed(tournament, players).await?;
        // An entrant hears of the start with their games, unless they asked for it and need an answer.
        let (name, count) = (&tournament.name, tournament.seeds.len());
        let mut section = section_about(tournament, say!(tournament_begun, name, count));
        section.next.push(say!(how_to_follow_play, name));
        let needs_telling = |organiser: &&Player| {
            tournament.seed_of(organiser.id).is_none()
                || self.drafts.answering == Some(organiser.id) && self.drafts.answer.sections.is_empty()
        };
        if let Some(organiser) = tournament.organiser.as_ref().filter(needs_telling) {
            self.tell_about(tournament, organiser, section);
        }
        self.advance(tournament).await
    }

    /// The best first. Those who are level keep their order.
    async fn by_rating(&mut self, tournament: &Tournament, players: Vec<Player>) -> Result<Vec<Player>> {
        let mut rated = Vec::new();
        for player in players {
            rated.push((self.db.standing(tournament.kind, player.id).await?.unwrap_or_default().rating, player));
        }
        rated.sort_by(|one, other| other.0.total_cmp(&one.0));
        Ok(rated.into_iter().map(|(_, player)| player).collect())
    }

    /// Sets up a season for these players, the top seed first.
    async fn seed(&mut self, tournament: &mut Tournament, players: Vec<Player>) -> Result<()> {
        let divisions = if tournament.is_league() { divisions(players.len()) } else { vec![0; players.len()] };
        let seeded = |(player, division)| Seeded { player, division, withdrawn: false, has_moved: false };
        tournament.seeds = players.into_iter().zip(divisions).map(seeded).collect();
        (tournament.state, tournament.games, tournament.byes) = (State::Playing, Vec::new(), Vec::new());
        for seed in 0..tournament.seeds.len() {
            self.db.save_seeded(tournament, seed).await?;
        }
        self.db.save_tournament(tournament).await
    }

    /// Does all that can be done before another game ends.
    pub(super) async fn advance(&mut self, tournament: &mut Tournament) -> Result<()> {
        while tournament.state == State::Playing {
            match tournament.competition().next() {
                Next::Start { games, byes } => self.start_round(tournament, &games, &byes).await?,
                Next::Wait => break,
                Next::Over => self.end_season(tournament).await?,
            }
        }
        Ok(())
    }

    /// Someone with one game gets one mail, which shows it. With more, they get a list, and a turn for each first move.
    async fn start_round(&mut self, tournament: &mut Tournament, games: &[PairedGame], byes: &[Bye]) -> Result<()> {
        let (is_first, mut counts) = (tournament.games.is_empty(), vec![0; tournament.seeds.len()]);
        games.iter().flat_map(|game| game.players).for_each(|seed| counts[seed] += 1);
        let (mut boards, mut listed) = (Vec::new(), vec![Vec::new(); counts.len()]);
        for &game in games {
            let is_only_game = game.players.iter().all(|&seed| counts[seed] == 1);
            let announce = if is_only_game { Announce::ToBoth } else { Announce::ToMover };
            let board = self.start_game(tournament, game, announce).await?;
            for (seed, player) in game.players.into_iter().zip(&board.players) {
                if !is_only_game {
                    listed[seed].push(boards.len());
                } else {
                    self.drafts.add_under_board(player.id, board.id, say!(how_to_follow_play, name = tournament.name));
                }
            }
            boards.push(board);
        }
        for &bye in byes {
            self.db.add_bye(tournament, bye).await?;
            self.tell_of_bye(tournament, bye);
        }
        for (seed, own) in listed.iter().enumerate().filter(|(_, own)| !own.is_empty()) {
            let own_boards: Vec<_> = own.iter().map(|&at| boards[at].clone()).collect();
            self.list_games(tournament, seed, games[own[0]].round, &own_boards);
        }
        if is_first {
            self.tell_those_who_wait(tournament);
        }
        Ok(())
    }

    async fn start_game(
        &mut self,
        tournament: &mut Tournament,
        game: PairedGame,
        announce: Announce<'_>,
    ) -> Result<Board> {
        let (name, players) = (&tournament.name, game.players.map(|seed| tournament.seeds[seed].player.clone()));
        let handles = players.each_ref().map(|player| &player.handle);
        let news = say!(tournament_game, stage = stage(tournament, game.round), players = handles);
        let pairing = Pairing {
            kind: tournament.kind,
            options: &tournament.conditions.options,
            terms: tournament.conditions.terms.clone(),
            players,
            competition: Competition::Tournament { name: name.clone() },
            news,
            announce,
        };
        let board = self.start_pairing(pairing).await.map_err(|not_done| match not_done {
            NotDone::Refused(refusal) => anyhow!("a game of {name} cannot start: {}", refusal.why),
            NotDone::Fault(fault) => fault,
        })?;
        tournament.games.push(BoardGame { board: board.id, number: board.number, game });
        self.db.save_tournament_game(tournament, tournament.games.len() - 1).await?;
        Ok(board)
    }

    async fn end_season(&mut self, tournament: &mut Tournament) -> Result<()> {
        let winners: Vec<_> = tournament.champions().iter().map(|player| player.id).collect();
        self.db.set_titles(tournament, &winners).await?;
        let next = if tournament.is_league() { self.renew_entries(tournament).await? } else { Vec::new() };
        // Computer players alone would go on for ever.
        let goes_on = next.len() >= FEWEST_ENTRANTS && next.iter().any(|player| player.bot.is_none());
        self.tell_result(tournament, goes_on);
        if !goes_on {
            return self.close_tournament(tournament, State::Finished).await;
        }
        self.end_invitations_to_newcomers(tournament).await?;
        tournament.season += 1;
        self.seed(tournament, next).await
    }

    /// The players of a league's next season, in order. Whoever made no move is dropped, and whoever is new comes last.
    async fn renew_entries(&mut self, tournament: &mut Tournament) -> Result<Vec<Player>> {
        let mut players = Vec::new();
        let is_new = |player: &&Player| tournament.active_seed_of(player.id).is_none();
        let new = self
            .by_rating(tournament, tournament.with_status(Status::Joined).filter(is_new).cloned().collect())
            .await?;
        for seed in tournament.competition().next_season() {
            match tournament.seeds[seed].clone() {
                Seeded { player, has_moved: true, .. } => players.push(player),
                Seeded { player, .. } => self.db.set_entry(tournament, &player, Status::Left).await?,
            }
        }
        Ok([players, new].concat())
    }

    pub(super) async fn close_tournament(&mut self, tournament: &mut Tournament, state: State) -> Result<()> {
        tournament.state = state;
        self.db.save_tournament(tournament).await?;
        self.end_invitations_to_newcomers(tournament).await
    }

    /// Forgets the addresses of those who never answered. While a league goes on, they have as long as their key lasts.
    async fn end_invitations_to_newcomers(&mut self, tournament: &mut Tournament) -> Result<()> {
        let mut silent = tournament.entries.clone();
        silent.retain(|entry| !entry.player.proved);
        for entry in silent {
            let may_still_accept = entry.status == Status::Invited
                && !tournament.state.is_over()
                && self.db.has_letter_since(entry.player.id, self.now - limits::KEY_LIFE).await?;
            if may_still_accept {
                continue;
            }
            self.db.set_entry(tournament, &entry.player, Status::Removed).await?;
            self.db.lapse_newcomer(entry.player.id).await?;
        }
        Ok(())
    }
}
