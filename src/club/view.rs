//! A board as one reader should see it: the diagram, whose turn it is, and what they can do.

use super::transaction::Club;
use crate::{
    domain::{
        board::{Board, Cause, Control, Ending, Stage, Terms},
        notice::{NoticeKind, ScoreSheet, Section, View},
        period::Period,
        question::Question,
        time::{ClubTime, WallTime},
    },
    record,
    rules::{Game, Kind, Observation, Options, Seat},
    text::phrase::{Phrase, say},
};

/// More links than this make a mail slow to read and to send.
const MOST_LINKS: usize = 90;

impl Club<'_> {
    /// Puts the board into a section. Returns the open offer, which a reply to it would then answer.
    pub fn show(&self, section: &mut Section, board: &Board, seat: Option<Seat>) -> Option<Question> {
        let (game, about) = (board.observe(seat), board.kind().about);
        let is_mover = seat.is_some_and(|seat| board.is_to_move(seat));
        let moves = if is_mover { shortest_first(&game) } else { Vec::new() };
        let undecided = seat.is_some_and(|seat| !board.table.seats[seat].accepted) && board.ending().is_none();
        let offer = seat.and_then(|seat| board.offer_to(seat));
        section.choices = match () {
            () if undecided && seat == board.table.challenger => vec!["yes".into(), "no".into()],
            () if undecided || offer.is_some() => vec!["accept".into(), "decline".into()],
            () if seat.is_some() && board.ending().is_some_and(|ending| !ending.is_cancelled()) => {
                vec!["rematch".into(), "export".into()]
            }
            () if is_mover && game.may_swap() => vec!["swap".into()],
            () => Vec::new(),
        };
        section.tournament = board.table.competition.as_ref().map(|competition| competition.name(board.kind()));
        section.board = Some(View {
            id: board.id,
            version: Some(board.version),
            game: about.name.into(),
            title: about.title.into(),
            number: board.number,
            handles_by_seat: board.handles(board.seats()),
            handles_by_side: board.handles_by_side(&game),
            diagram: game.diagram(),
            sheet: score_sheet(board, &game),
            plies: game.plies(),
            last_move: game.last_turn(),
            to_move: seat.filter(|_| is_mover).or(board.to_move()).map(|seat| board.handle(seat).into()),
            result: board.result(),
            status: status(board),
            guidance: seat.map(|seat| self.guidance(board, seat, &moves)).unwrap_or_default(),
            moves: Some(moves)
                .filter(|all| all.len() <= MOST_LINKS)
                .unwrap_or_else(|| game.main_moves().into_iter().take(MOST_LINKS).collect()),
            asks: seat.filter(|&seat| board.asks(seat)).map(|seat| board.players[seat].id),
            play: None,
            with_rules: match section.event {
                NoticeKind::Invitation | NoticeKind::Confirm => undecided,
                NoticeKind::Turn => seat.is_some_and(|seat| is_newly_paired(board, seat)),
                _ => false,
            },
        });
        offer.map(|offer| Question::Offer { by: offer.by, kind: offer.kind })
    }

    fn guidance(&self, board: &Board, seat: Seat, moves: &[String]) -> Vec<Phrase> {
        let (state, is_mover) = (&board.table.seats[seat], board.is_to_move(seat));
        if let Some(ending) = board.ending() {
            let review = board.require_reviewable().ok().map(|()| say!(review_hint));
            return (!ending.is_cancelled()).then(|| say!(after_the_game)).into_iter().chain(review).collect();
        }
        let mut guidance = Vec::new();
        guidance.extend(
            board.offer_to(seat).map(|offer| say!(offer_open, who = board.handle(offer.by), wish = offer.kind)),
        );
        guidance.extend(state.misfire.as_ref().map(|typed| say!(queue_misfired, typed)));
        let prompt = board.observe(seat).prompt().filter(|_| is_mover);
        let has_prompt = prompt.is_some();
        guidance.extend(prompt.map(|text| say!(game_prompt, text)));
        let example = example_turn(&board.observe(seat), moves);
        if !state.accepted {
            guidance.push(say!(how_to_accept, example, own = board.is_challenger(seat)));
            guidance.push(terms(board));
        } else if is_mover && !(has_prompt && example.as_deref().is_some_and(is_word)) {
            // A choice between words is the prompt's to explain, and an example would be advice.
            guidance.push(say!(how_to_move, example, may_swap = board.observe(seat).may_swap()));
        }
        guidance.extend(is_newly_paired(board, seat).then(|| terms(board)));
        if !state.plans.lines().is_empty() || state.plans.queued.is_some() {
            guidance.push(say!(your_plans, lines = state.plans.lines(), queued = state.plans.queued));
        }
        if is_mover && board.is_playing() {
            guidance.extend(self.time_left(board, seat));
        } else {
            let paused = board.seated().filter(|&(mover, _)| board.table.clock.is_paused(mover));
            guidance.extend(paused.filter_map(|(_, mover)| {
                let until = board.players[seat].settings.local_time(mover.vacation.until?);
                Some(say!(mover_is_away, who = mover.handle, until))
            }));
        }
        guidance
    }

    pub(super) fn time_left(&self, board: &Board, seat: Seat) -> Option<Phrase> {
        let (clock, control) = (&board.table.clock, board.table.terms.control);
        if clock.is_paused(seat) {
            return Some(say!(clock_paused));
        }
        let deadline = clock.deadline(seat)?;
        let by = board.players[seat].settings.local_time(self.wall_time_of(deadline));
        let seconds = (deadline - self.club_now()).num_seconds().max(0);
        let short_clock = control.time().filter(|_| !clock.is_live());
        let quarters = control.is_arcade().then(|| clock.time_left(seat).quarters);
        Some(say!(deadline, by, seconds, short_clock, quarters))
    }

    /// When a club time will come, if the server stays up.
    pub fn wall_time_of(&self, club: ClubTime) -> WallTime {
        self.now + (club - self.club_now())
    }
}

fn shortest_first(game: &Game) -> Vec<String> {
    let mut moves = game.legal_moves();
    moves.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
    moves
}

/// One of the shortest moves, from the middle of the list: easy to type, and no advice. A run has all its steps.
fn example_turn(game: &Game, moves: &[String]) -> Option<String> {
    let middle = |moves: &[String]| moves.get(moves.partition_point(|each| each.len() == moves[0].len()) / 2).cloned();
    let mut steps = vec![middle(moves)?];
    if game.kind().about.has_runs {
        let mut game = game.clone();
        while game.play(steps.last()?).is_ok() && game.is_mid_run() {
            steps.push(middle(&shortest_first(&game))?);
        }
    }
    Some(steps.join(","))
}

pub fn score_sheet(board: &Board, game: &Observation) -> ScoreSheet {
    ScoreSheet {
        entries: record::latest_moves(game, &board.handles(board.seats())),
        is_numbered: game.next_label().is_some(),
        fen: game.fen().filter(|_| game.plies() > 0),
    }
}

/// Such a player has had no invitation to tell them the rules and the terms.
fn is_newly_paired(board: &Board, seat: Seat) -> bool {
    board.table.competition.is_some() && !board.has_moved(seat)
}

/// Whether a move is a verb, such as `pass` or `double`.
pub fn is_word(notation: &str) -> bool {
    notation.len() > 2 && notation.bytes().all(|byte| byte.is_ascii_lowercase())
}

pub fn status(board: &Board) -> Vec<Phrase> {
    match (&board.table.stage, &board.movers()[..]) {
        (Stage::Over { ending }, _) => {
            let forfeit = board.forfeited_by().filter(|_| board.is_rated()).map(|_| say!(forfeit_is_unrated));
            [outcome(board, ending)].into_iter().chain(forfeit).collect()
        }
        (_, []) => vec![say!(dice_wait)],
        (_, &[seat]) => vec![say!(to_move, who = board.handle(seat))],
        (_, seats) => vec![say!(several_to_move, movers = board.handles(seats.iter().copied()))],
    }
}

fn outcome(board: &Board, ending: &Ending) -> Phrase {
    let winners = board.handles(ending.winners());
    let who = match ending.cause {
        Cause::Resigned { seat } | Cause::Time { seat } | Cause::Declined { seat } => Some(board.handle(seat)),
        _ => None,
    };
    let own = matches!(ending.cause, Cause::Declined { seat } if board.is_challenger(seat));
    if ending.is_cancelled() {
        say!(cancelled, cause = ending.cause, who, own)
    } else {
        say!(finished, cause = ending.cause, who, winners, between = board.handles(ending.drawn_between()))
    }
}

pub fn terms(board: &Board) -> Phrase {
    terms_in_words(board.kind(), &board.table.terms, board.options(), board.is_rated())
}

pub(super) fn terms_in_words(kind: &Kind, terms: &Terms, options: &Options, rated: bool) -> Phrase {
    let has_increment = matches!(terms.control, Control::Bank { increment, .. } if increment > Period::days(0));
    let words = options.words(kind.about.options).into_iter().map(|text| say!(verbatim, text));
    let options: Vec<_> = words.chain(terms.opening.summary()).collect();
    say!(terms, clock = terms.control, has_increment, options, private = terms.private, rated)
}
