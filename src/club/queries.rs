//! Commands that only look. They need no proof, since the answer goes to the address that it belongs to.

use anyhow::Result;

use super::{
    actions::require_visible,
    lists::{boards_left_out, cut_to},
    refusal::{NotDone, Refusable, refuse},
    transaction::Club,
    view::score_sheet,
};
use crate::{
    config::Config,
    domain::{
        board::{Board, BoardId, BoardName, Cause, Ranking, Selector, Standing},
        help, limits,
        notice::{File, NoticeKind, Section},
        player::Player,
    },
    games, record,
    rules::{Kind, Observation, Seat},
    store::{Db, Title},
    text::{
        nearest::nearest,
        phrase::{Phrase, say},
    },
};

const MOVES_LISTED: usize = 500;
const TITLES_NAMED: usize = 10;

/// Answers for one reader, who may be no player.
pub struct Queries<'a, 'club> {
    pub club: &'a mut Club<'club>,
    pub reader: Option<&'a Player>,
}

pub async fn board_named(club: &mut Club<'_>, name: BoardName) -> Refusable<BoardId> {
    let (id, BoardName { kind, number }) = (club.db.board_meant(name).await?, name);
    id.ok_or_else(|| NotDone::from(say!(no_such_board, game = kind.about.name, number)).showing(None))
}

impl Queries<'_, '_> {
    fn say(&mut self, section: Section) {
        self.club.drafts.answer.add(section, None);
    }

    fn my_seat(&self, board: &Board) -> Option<Seat> {
        board.seat_of(self.reader?.id)
    }

    /// `board` is the one that the mail is about.
    pub async fn help(&mut self, topics: &[String], board: Option<&Board>) -> Refusable {
        let guide = [help::GUIDE.to_owned()];
        for topic in if topics.is_empty() { &guide } else { topics } {
            if help::page(topic).is_none() {
                let word = Some(topic).filter(|topic| topic.len() <= 20 && topic.chars().all(char::is_alphabetic));
                return refuse(say!(unknown_topic, word, nearest = nearest(topic, help::topics())));
            }
            let asked = Some(topic).filter(|_| !topics.is_empty());
            let title = Some(say!(title_help, topic = asked, title = help::title(topic)));
            let next = match games::find(topic) {
                Some(kind) => self.club.engines_on_offer(Some(kind)).await?,
                None => Vec::new(),
            };
            self.say(Section { title, page: Some(topic.clone()), next, ..Section::default() });
        }
        // So that a player who asked for help in the middle of a game can answer the help with a move.
        if let Some(board) = board.filter(|board| self.my_seat(board).is_some() && board.ending().is_none()) {
            self.show_board(board, None)?;
        }
        Ok(())
    }

    pub async fn list(&mut self, kinds: &[&'static Kind]) -> Refusable {
        if kinds.is_empty() {
            let row = |kind: &Kind| say!(catalogue_row, game = kind.about.name, summary = (kind.about.summary)());
            let mut section = Section::info(say!(title_catalogue), say!(catalogue));
            let rows = games::groups().flat_map(|group| std::iter::once((group.title)()).chain(group.games().map(row)));
            section.set_table(say!(catalogue_heading), rows.collect());
            section.next.extend([say!(how_to_challenge), say!(bots_on_offer)]);
            section.next.extend(self.club.engines_on_offer(None).await?);
            self.say(section);
        }
        for kind in kinds {
            self.public_boards(kind, false).await?;
        }
        Ok(())
    }

    pub async fn public_boards(&mut self, kind: &Kind, finished: bool) -> Result<()> {
        let mut ids = self.club.db.public_boards(kind, finished, limits::ROWS_PER_TABLE + 1).await?;
        let is_cut = cut_to(&mut ids, limits::ROWS_PER_TABLE);
        let (boards, title) = (self.club.db.sound_boards(ids).await?, kind.about.title);
        let mut section =
            Section::info(say!(title_boards), say!(public_boards, title, finished, any = !boards.is_empty()));
        section.next.extend(is_cut.then(|| say!(list_cut, shown = boards.len())));
        self.club.tabulate(&mut section, &boards, self.reader);
        self.say(section);
        Ok(())
    }

    pub async fn leaders(&mut self, kind: &Kind, ranking: Ranking) -> Refusable {
        let mut leaders = self.club.db.leaders(kind, ranking, limits::ROWS_PER_TABLE + 1).await?;
        let is_cut = cut_to(&mut leaders, limits::ROWS_PER_TABLE);
        let (title, by_rating) = (kind.about.title, ranking == Ranking::ByRating);
        let mut section = Section::info(
            say!(title_leaders, title, by_rating),
            say!(leaders, title, by_rating, any = !leaders.is_empty()),
        );
        let mut ranked: Vec<_> =
            (1..).zip(&leaders).map(|(rank, (handle, standing))| (Some(rank), handle, *standing)).collect();
        if let Some(me) = self.reader.filter(|me| leaders.iter().all(|(handle, _)| *handle != me.handle)) {
            ranked.extend(self.club.db.standing(kind, me.id).await?.map(|standing| (None, &me.handle, standing)));
        }
        let (latest, mut rows) = (self.club.db.titles(kind, TITLES_NAMED).await?, Vec::new());
        let with_titles = !latest.is_empty();
        for (rank, handle, standing) in ranked {
            let titles = if with_titles { Some(self.club.db.count_titles(kind, handle).await?) } else { None };
            rows.push(row(rank, handle, &standing, titles));
        }
        section.set_table(say!(leaders_heading, with_titles), rows);
        let won = |title: &Title| {
            say!(title_won, handle = title.handle, tournament = title.tournament, season = title.season)
        };
        section
            .next
            .extend(with_titles.then(|| say!(latest_titles, titles = latest.iter().map(won).collect::<Vec<_>>())));
        section.next.extend(is_cut.then(|| say!(list_cut, shown = leaders.len())));
        self.say(section);
        Ok(())
    }

    pub async fn my_games(&mut self) -> Refusable {
        let (boards, sought) = match self.reader {
            Some(me) => {
                (self.club.boards_by_urgency(me, None).await?, self.club.db.games_sought(me.id, self.club.now).await?)
            }
            None => Default::default(),
        };
        let mut section = Section::info(say!(title_my_games), say!(my_games, count = boards.len()));
        let titles: Vec<_> = sought.iter().filter_map(|name| Some(games::find(name)?.about.title)).collect();
        section.news.extend((!titles.is_empty()).then(|| say!(my_seeks, titles)));
        if let Some(me) = self.reader {
            for (game, place) in self.club.db.ladder_places(me.id).await? {
                section.news.extend(games::find(&game).map(|kind| say!(my_ladder, place, title = kind.about.title)));
            }
        }
        self.club.tabulate(&mut section, &boards, self.reader);
        section.next.push(match boards.first() {
            Some(board) => say!(how_to_use_list, game = board.kind().about.name, number = board.number),
            None => say!(how_to_challenge),
        });
        self.say(section);
        Ok(())
    }

    pub async fn boards_of(
        &mut self,
        kind: Option<&'static Kind>,
        who: &[String],
        selector: Selector,
        drawn: bool,
    ) -> Refusable {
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
        let mut players = self.club.players_named(&who[..who.len().min(limits::MESSAGE_RECIPIENTS)], false).await?;
        players.extend(self.reader.cloned().filter(|_| who.is_empty()));
        let (mut boards, mut is_cut) = (Vec::<Board>::new(), false);
        for player in &players {
            let (selected, has_more) = self.club.selected_boards(player, kind, selector).await?;
            is_cut |= has_more;
            for board in selected {
                if board.is_visible_to(self.my_seat(&board)) && boards.iter().all(|other| other.id != board.id) {
                    boards.push(board);
                }
            }
        }
        is_cut |= cut_to(&mut boards, limits::OPEN_BOARDS);
        let shown = if drawn { boards.len().min(self.room_for_boards()) } else { 0 };
        if shown < boards.len() || boards.is_empty() {
            let mut section = Section::info(say!(title_boards), say!(boards_found, count = boards.len()));
            section.next.extend(is_cut.then(|| say!(list_cut, shown = boards.len())));
            section.next.extend(boards_left_out(shown, boards.len()));
            self.club.tabulate(&mut section, &boards, self.reader);
            self.say(section);
        }
        boards.iter().take(shown).try_for_each(|board| self.show_board(board, None))
    }

    fn room_for_boards(&self) -> usize {
        limits::BOARDS_SHOWN_PER_MAIL
            .saturating_sub(self.club.drafts.answer.sections.iter().filter(|section| section.board.is_some()).count())
    }

    pub async fn show_boards(&mut self, boards: &[(BoardName, Option<usize>)]) -> Refusable {
        if boards.len() > self.room_for_boards() {
            return refuse(say!(answer_too_long));
        }
        for &(name, plies) in boards {
            let id = board_named(self.club, name).await?;
            let board = self.club.db.board(id).await?;
            let shown = require_visible(&board, self.my_seat(&board)).and_then(|()| self.show_board(&board, plies));
            shown.map_err(|not_done| not_done.showing(Some(id)))?;
        }
        Ok(())
    }

    pub fn show_board(&mut self, board: &Board, plies: Option<usize>) -> Refusable {
        match plies.filter(|&plies| plies != board.plies()) {
            Some(plies) => {
                let news = say!(earlier_position, plies, of = board.plies());
                self.show_other_position(board, &board.observe_after(plies, self.my_seat(board))?, news, false);
            }
            None => self.show_with(board, Section::new(NoticeKind::Info, say!(as_it_stands, plies = board.plies()))),
        }
        Ok(())
    }

    fn show_with(&mut self, board: &Board, mut section: Section) {
        let offer = self.club.show(&mut section, board, self.my_seat(board));
        self.club.drafts.answer.add(Section { title: Some(say!(title_boards)), ..section }, offer);
    }

    /// With `answerable`, a move in reply is a move in the real position.
    fn show_other_position(&mut self, board: &Board, game: &Observation, news: Phrase, answerable: bool) {
        let (mut section, seat) = (Section::info(say!(title_boards), news), self.my_seat(board));
        self.club.show(&mut section, board, seat);
        section.choices.clear();
        if let Some(view) = &mut section.board {
            view.diagram = game.diagram();
            view.sheet = score_sheet(board, game);
            view.handles_by_side = board.handles_by_side(game);
            view.version = view.version.filter(|_| answerable);
            (view.status, view.guidance, view.moves) = Default::default();
        }
        self.club.drafts.answer.sections.push(section);
    }

    pub fn legal_moves(&mut self, board: &Board) -> Refusable {
        let game = board.observe(self.my_seat(board));
        let seat = game.to_move().filter(|_| board.ending().is_none()).ok_or_else(|| say!(no_moves_now))?;
        if !game.is_complete() && self.my_seat(board) != Some(seat) {
            return refuse(say!(moves_are_secret, title = board.kind().about.title));
        }
        let mut moves = game.legal_moves();
        let count = moves.len();
        moves.truncate(MOVES_LISTED);
        self.show_with(
            board,
            Section::new(NoticeKind::Info, say!(legal_moves, who = board.handle(seat), count, moves)),
        );
        Ok(())
    }

    pub fn preview(&mut self, board: &Board, from: Option<usize>, words: &[String]) -> Refusable {
        let (game, moves) = board.preview(from, words, self.my_seat(board))?;
        self.show_other_position(
            board,
            &game,
            say!(preview, moves, ends = game.outcome().and_then(|outcome| outcome.reason)),
            from.is_none(),
        );
        Ok(())
    }

    pub async fn export(&mut self, board: &Board) -> Refusable {
        let facts = record_header(self.club.db, self.club.config, board).await?;
        let record = record::export(&board.observe(self.my_seat(board)), &facts);
        let name = format!("{}-{}.{}", board.kind().about.name, board.number, record.extension);
        let section = Section::new(NoticeKind::Info, say!(exported, name));
        self.show_with(
            board,
            Section { file: Some(File { name, mime: record.mime.into(), text: record.text }), ..section },
        );
        Ok(())
    }
}

pub async fn record_header(db: &mut Db, config: &Config, board: &Board) -> Result<record::Header> {
    let ending = board.ending().filter(|ending| !ending.is_cancelled()).map(|ending| record::GameResult {
        winners: ending.winners(),
        how: match ending.cause {
            Cause::Rules { .. } => record::Termination::Rules,
            Cause::Resigned { .. } => record::Termination::Resignation,
            Cause::Time { .. } | Cause::TimeForAll => record::Termination::Time,
            Cause::Adjudicated => record::Termination::Adjudication,
            _ => record::Termination::Agreement,
        },
    });
    Ok(record::Header {
        number: board.number,
        players_by_seat: board.handles(board.seats()),
        date: db.board_created_at(board.id).await?.utc().date_naive(),
        site: config.name.clone(),
        ending,
        round: db.round_of(board.id).await?,
    })
}

fn row(rank: Option<usize>, handle: &str, standing: &Standing, titles: Option<u32>) -> Phrase {
    let Standing { rating, deviation, won, drawn, lost, .. } = standing;
    say!(leaders_row, rank, handle, won, drawn, lost, rating, deviation, titles)
}
