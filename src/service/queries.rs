//! Commands that only look. They need no proof, since the answer goes to the address that it belongs to.

use anyhow::Result;

use super::{Attempt, Desk, Visit, refuse};
use crate::{
    board::{Board, Cause, play_first},
    command::{BoardName, Selector},
    games, help, limits,
    nearest::nearest,
    notice::{Event, File, Section},
    phrase::{Phrase, say},
    player::Player,
    record,
    rules::{Game, Kind},
};

const MOVES_LISTED: usize = 500;

impl Visit<'_> {
    pub(super) fn help(&mut self, topics: &[String]) -> Attempt {
        let guide = [help::GUIDE.to_owned()];
        for topic in if topics.is_empty() { &guide } else { topics } {
            if help::page(topic).is_none() {
                let word = Some(topic).filter(|topic| topic.len() <= 20 && topic.chars().all(char::is_alphabetic));
                return refuse(say!(unknown_topic, word, nearest = nearest(topic, help::topics())));
            }
            let title = Some(say!(title_help, topic = Some(topic).filter(|_| !topics.is_empty())));
            self.say(Section { title, page: Some(topic.clone()), ..Section::default() });
        }
        // So that a player who asked for help in the middle of a game can answer the help with a move.
        if let Some(board) =
            self.loaded.take().filter(|board| self.my_seat(board).is_some() && board.ending().is_none())
        {
            self.show_board(&board, None)?;
        }
        Ok(())
    }

    pub(super) async fn list(&mut self, kinds: &[&'static Kind]) -> Attempt {
        if kinds.is_empty() {
            let row = |kind: &Kind| say!(catalogue_row, game = kind.about.name, summary = (kind.about.summary)());
            let mut section = Section::info(say!(title_catalogue), say!(catalogue));
            section.set_table(say!(catalogue_heading), games::all().map(row).collect());
            section.next.push(say!(how_to_challenge));
            self.say(section);
        }
        for kind in kinds {
            self.public_boards(kind, false).await?;
        }
        Ok(())
    }

    pub(super) async fn history(&mut self, kind: &Kind) -> Attempt {
        Ok(self.public_boards(kind, true).await?)
    }

    async fn public_boards(&mut self, kind: &Kind, finished: bool) -> Result<()> {
        let ids = self.desk.db.public_boards(kind, finished, limits::ROWS_PER_TABLE).await?;
        let (boards, title) = (self.desk.db.sound_boards(ids).await?, kind.about.title);
        let mut section =
            Section::info(say!(title_boards), say!(public_boards, title, finished, any = !boards.is_empty()));
        self.desk.tabulate(&mut section, &boards, self.sender.player.as_ref());
        self.say(section);
        Ok(())
    }

    pub(super) async fn my_games(&mut self) -> Attempt {
        let (boards, sought) = match self.sender.player.clone() {
            Some(me) => {
                (self.desk.boards_by_urgency(&me, None).await?, self.desk.db.games_sought(me.id, self.desk.now).await?)
            }
            None => Default::default(),
        };
        let mut section = Section::info(say!(title_my_games), say!(my_games, count = boards.len()));
        let titles: Vec<_> = sought.iter().filter_map(|name| Some(games::find(name)?.about.title)).collect();
        section.news.extend((!titles.is_empty()).then(|| say!(my_seeks, titles)));
        self.desk.tabulate(&mut section, &boards, self.sender.player.as_ref());
        section.next.push(match boards.first() {
            Some(board) => say!(how_to_use_list, game = board.game.kind().about.name, number = board.number),
            None => say!(how_to_challenge),
        });
        self.say(section);
        Ok(())
    }

    pub(super) async fn boards_of(
        &mut self,
        kind: Option<&'static Kind>,
        who: &[String],
        selector: Selector,
        drawn: bool,
    ) -> Attempt {
        if let (Some(kind), [], false) = (kind, who, drawn) {
            if matches!(selector, Selector::All | Selector::Active) {
                self.public_boards(kind, false).await?;
            }
            if matches!(selector, Selector::All | Selector::Inactive) {
                self.public_boards(kind, true).await?;
            }
            if selector != Selector::Next {
                return Ok(());
            }
        }
        // Anyone may ask, and the answer would tell them whose address it is.
        if who.iter().any(|name| name.contains('@') && name != self.sender.address.as_str()) {
            return refuse(say!(handles_only));
        }
        let mut players = self.players_named(&who[..who.len().min(limits::MESSAGE_RECIPIENTS)], false).await?;
        players.extend(self.sender.player.clone().filter(|_| who.is_empty()));
        let mut boards: Vec<Board> = Vec::new();
        for player in &players {
            for board in self.desk.selected_boards(player, kind, selector).await? {
                if board.is_visible_to(self.my_seat(&board)) && boards.iter().all(|other| other.id != board.id) {
                    boards.push(board);
                }
            }
        }
        boards.truncate(limits::OPEN_BOARDS);
        let shown = if drawn { boards.len().min(self.room_for_boards()) } else { 0 };
        if shown < boards.len() || boards.is_empty() {
            let mut section = Section::info(say!(title_boards), say!(boards_found, count = boards.len()));
            self.desk.tabulate(&mut section, &boards, self.sender.player.as_ref());
            self.say(section);
        }
        boards.iter().take(shown).try_for_each(|board| self.show_board(board, None))
    }

    fn room_for_boards(&self) -> usize {
        limits::BOARDS_SHOWN_PER_MAIL
            .saturating_sub(self.desk.post.answer.sections.iter().filter(|section| section.board.is_some()).count())
    }

    pub(super) async fn show_boards(&mut self, boards: &[(BoardName, Option<usize>)]) -> Attempt {
        if boards.len() > self.room_for_boards() {
            return refuse(say!(answer_too_long));
        }
        for &(name, plies) in boards {
            let id = self.board_named(name).await?;
            let board = self.open(id).await?;
            self.require_visible(&board)?;
            self.show_board(&board, plies)?;
        }
        Ok(())
    }

    pub(super) fn require_visible(&self, board: &Board) -> Attempt {
        let (game, number) = (board.game.kind().about.name, board.number);
        match board.is_visible_to(self.my_seat(board)) {
            true => Ok(()),
            false if board.is_unproved() => refuse(say!(no_such_board, game, number)),
            false => refuse(say!(private_board, game, number)),
        }
    }

    pub(super) fn show_board(&mut self, board: &Board, plies: Option<usize>) -> Attempt {
        match plies.filter(|&plies| plies != board.game.plies()) {
            Some(plies) => {
                let news = say!(earlier_position, plies, of = board.game.plies());
                self.show_other_position(board, &position_after(board, plies)?, news, false);
            }
            None => self.show_with(board, Section::new(Event::Info, say!(as_it_stands, plies = board.game.plies()))),
        }
        Ok(())
    }

    fn show_with(&mut self, board: &Board, mut section: Section) {
        let offer = self.desk.show(&mut section, board, self.my_seat(board));
        self.desk.post.answer.add(Section { title: Some(say!(title_boards)), ..section }, offer);
    }

    /// With `answerable`, a move in reply is a move in the real position.
    fn show_other_position(&mut self, board: &Board, game: &Game, news: Phrase, answerable: bool) {
        let (mut section, seat) = (Section::info(say!(title_boards), news), self.my_seat(board));
        self.desk.show(&mut section, board, seat);
        section.choices.clear();
        if let Some(view) = &mut section.board {
            view.diagram = game.diagram(seat);
            view.handles_by_side = board.handles_by_side(game);
            view.version = view.version.filter(|_| answerable);
            (view.status, view.guidance, view.moves) = Default::default();
        }
        self.desk.post.answer.sections.push(section);
    }

    pub(super) fn legal_moves(&mut self, board: &Board) -> Attempt {
        let seat = board.to_move().ok_or_else(|| say!(no_moves_now))?;
        let mut moves = board.game.legal_moves();
        let count = moves.len();
        moves.truncate(MOVES_LISTED);
        self.show_with(board, Section::new(Event::Info, say!(legal_moves, who = board.handle(seat), count, moves)));
        Ok(())
    }

    pub(super) fn preview(&mut self, board: &Board, from: Option<usize>, mut words: &[String]) -> Attempt {
        let mut game = from.map_or_else(|| Ok(board.game.clone()), |plies| position_after(board, plies))?;
        let mut moves = Vec::new();
        while !words.is_empty() {
            moves.push(play_first(&mut game, &mut words)?);
        }
        self.show_other_position(
            board,
            &game,
            say!(preview, moves, ends = game.outcome().and_then(|outcome| outcome.reason)),
            from.is_none(),
        );
        Ok(())
    }

    pub(super) async fn export(&mut self, board: &Board) -> Attempt {
        let ending = board.ending().filter(|ending| !ending.is_cancelled()).map(|ending| record::GameResult {
            winners: ending.winners(),
            how: match ending.cause {
                Cause::Rules { .. } => record::Termination::Rules,
                Cause::Resigned { .. } => record::Termination::Resignation,
                Cause::Time { .. } => record::Termination::Time,
                Cause::Adjudicated => record::Termination::Adjudication,
                _ => record::Termination::Agreement,
            },
        });
        let facts = record::Header {
            number: board.number,
            players_by_seat: board.handles(board.seats()),
            date: self.desk.db.board_created_at(board.id).await?.utc().date_naive(),
            site: self.desk.config.name.clone(),
            ending,
        };
        let record = record::export(&board.game, &facts);
        let name = format!("{}-{}.{}", board.game.kind().about.name, board.number, record.extension);
        let section = Section::new(Event::Info, say!(exported, name));
        self.show_with(
            board,
            Section { file: Some(File { name, mime: record.mime.into(), text: record.text }), ..section },
        );
        Ok(())
    }
}

impl Desk<'_> {
    /// A player's games in hand: first those that wait for them, the nearest deadline on top.
    pub(super) async fn boards_by_urgency(&mut self, player: &Player, kind: Option<&Kind>) -> Result<Vec<Board>> {
        let ids = self.db.open_boards(player.id, kind, limits::OPEN_BOARDS).await?;
        let mut boards = self.db.sound_boards(ids).await?;
        boards.sort_by_key(|board| {
            let deadline = board.table.clock.deadline();
            (!board.waits_for(player.id), deadline.is_none(), deadline, board.id)
        });
        Ok(boards)
    }

    async fn selected_boards(
        &mut self,
        player: &Player,
        kind: Option<&Kind>,
        selector: Selector,
    ) -> Result<Vec<Board>> {
        let mut boards = Vec::new();
        if selector != Selector::Inactive {
            boards = self.boards_by_urgency(player, kind).await?;
            boards.retain(|board| selector != Selector::Next || board.waits_for(player.id));
        }
        if matches!(selector, Selector::All | Selector::Inactive) {
            let ids = self.db.past_boards(player.id, kind, limits::ROWS_PER_TABLE).await?;
            boards.extend(self.db.sound_boards(ids).await?);
        }
        Ok(boards)
    }

    /// Lists boards, and notes their positions, so that a move in reply to the list can be checked against them.
    pub(super) fn tabulate(&self, section: &mut Section, boards: &[Board], reader: Option<&Player>) {
        let settings = reader.map(|reader| reader.settings.clone()).unwrap_or_default();
        let row = |board: &Board| {
            let undecided = board.handles(board.seats().filter(|&seat| !board.table.seats[seat].accepted));
            say!(
                boards_row,
                game = board.game.kind().about.name,
                number = board.number,
                players = board.handles(board.seats()),
                winners = board.ending().map(|ending| board.handles(ending.winners())),
                undecided,
                to_move = board.to_move().map(|seat| board.handle(seat)),
                by = board.table.clock.deadline().map(|deadline| settings.local_time(self.wall_time_of(deadline))),
            )
        };
        section.set_table(say!(boards_heading), boards.iter().map(row).collect());
        section.listed = boards.iter().map(|board| (board.id, board.version)).collect();
    }
}

/// The game as it stood after so many plies.
fn position_after(board: &Board, plies: usize) -> Result<Game, Phrase> {
    if plies > board.game.plies() {
        return Err(say!(no_such_ply, plies, of = board.game.plies()));
    }
    Ok(board.game.after_plies(plies))
}
