//! A move that is being made, or a line that is being tried out. The page's query holds all of it.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::{
    domain::board::{Board, Version},
    rules::{Action, Diagram, Game, Progress, Seat, Status, Touch, Touching},
};

const MOST_MOVES: usize = 200;
/// Setting out a whole army is one move.
const MOST_TOUCHES: usize = 200;

/// What a query asks for. None of it is trusted.
#[derive(Clone, Default)]
pub struct Request {
    /// The version of the board that the rest was made for.
    at: Option<Version>,
    pub is_trial: bool,
    /// The moves that are tried out, or else the steps so far of a turn that has several.
    pub line: Vec<String>,
    /// The ids of the touches towards the next move.
    pub touches: Vec<String>,
    /// What has just been touched. It may take the place of earlier touches.
    tap: Option<String>,
}

/// As much of a request as the rules allow, and what can follow.
pub struct Draft {
    pub request: Request,
    /// The seat's own copy of the game, after the line.
    pub game: Game,
    seat: Seat,
    pub progress: Progress,
    /// What can be touched in place of the last touch, or of them all.
    pub instead: Vec<Touch>,
    touched: Vec<Touch>,
}

impl Request {
    pub fn read(query: Vec<(String, String)>) -> Self {
        let mut request = Self::default();
        for (name, value) in query {
            match name.as_str() {
                "at" => request.at = value.parse().ok().map(Version),
                "try" => request.is_trial = true,
                "move" if request.line.len() < MOST_MOVES => request.line.push(value),
                "touch" if request.touches.len() < MOST_TOUCHES => request.touches.push(value),
                "tap" => request.tap = Some(value),
                _ => {}
            }
        }
        request
    }

    pub fn query(&self) -> String {
        let field = |name: &str, value: &str| format!("&{name}={}", utf8_percent_encode(value, NON_ALPHANUMERIC));
        let mut query = format!("at={}", self.at.unwrap_or_default());
        query.extend(self.is_trial.then(|| field("try", "1")));
        query.extend(self.line.iter().map(|notation| field("move", notation)));
        query.extend(self.touches.iter().map(|id| field("touch", id)));
        query
    }

    /// The same position with no touches, after these moves.
    pub fn restarted(&self, is_trial: bool, line: &[String]) -> Self {
        Self { at: self.at, is_trial, line: line.to_vec(), ..Self::default() }
    }

    /// Less its last touch, or else its last move.
    pub fn taken_back(&self) -> Option<Self> {
        let mut earlier = self.clone();
        earlier.touches.pop().or_else(|| earlier.line.pop()).map(|_| earlier)
    }
}

/// Lines are tried out only where they can neither use a secret nor stop at the first roll.
pub fn may_try(board: &Board) -> bool {
    let about = board.kind().about;
    about.is_open() && !about.has_chance && board.ending().is_none()
}

impl Draft {
    pub fn new(board: &Board, seat: Seat, asked: &Request) -> Self {
        let fresh = Request { at: Some(board.version), ..Request::default() };
        let asked = if asked.at == fresh.at { asked } else { &fresh };
        let mut draft = Self {
            request: fresh.restarted(asked.is_trial && may_try(board), &[]),
            game: (*board.observe(seat)).clone(),
            seat,
            progress: Progress::new(Vec::new(), None),
            instead: Vec::new(),
            touched: Vec::new(),
        };
        if !draft.request.is_trial && !board.is_to_move(seat) {
            return draft;
        }
        let is_whole = asked.line.iter().all(|notation| draft.extend_line(notation));
        draft.follow(if is_whole { &asked.touches } else { &[] }, asked.tap.as_deref().filter(|_| is_whole));
        let is_step =
            draft.request.is_trial || !draft.touched.iter().any(|touch| matches!(touch, Touch::Button { .. }));
        if let Some(notation) = draft.progress.made.clone().filter(|_| is_step && draft.progress.next.is_empty())
            && draft.extend_line(&notation)
        {
            draft.follow(&[], None);
        }
        draft
    }

    /// The move to send, if there is one yet. The steps of a turn go as one move, with commas.
    pub fn to_send(&self) -> Option<String> {
        let is_midway = self.progress.made.is_none() && !self.touched.is_empty();
        let steps: Vec<_> = self.request.line.iter().chain(&self.progress.made).map(String::as_str).collect();
        (!self.request.is_trial && !is_midway && !steps.is_empty()).then(|| steps.join(","))
    }

    /// The board as it now looks, and the touches that are to be pointed out on it.
    pub fn diagram(&self) -> (Diagram, &[Touch]) {
        let own = self.game.observe(self.seat).diagram();
        let Progress { next, made, diagram: midway, .. } = &self.progress;
        let after = made.as_ref().and_then(|notation| self.after(notation));
        // The game's own picture of the move is better while more may follow, or if its end is for chance to say.
        let after = after.filter(|after| midway.is_none() || next.is_empty() && after.status() != Status::Chance);
        match (after, midway, self.game.to_move()) {
            (Some(after), ..) => (after.observe(self.seat).diagram(), &[]),
            (None, Some(midway), _) => {
                let last = self.touched.len().saturating_sub(1);
                (Diagram { turned: own.turned, ..midway.clone() }, &self.touched[last..])
            }
            // The cells that can be touched are those of the mover's diagram.
            (None, None, Some(mover)) if self.request.is_trial => {
                (Diagram { turned: own.turned, ..self.game.observe(mover).diagram() }, &self.touched)
            }
            _ => (own, &self.touched),
        }
    }

    /// The game after a move. A copy that lacks its secrets cannot tell.
    fn after(&self, notation: &str) -> Option<Game> {
        let mut game = self.game.kind().about.is_open().then(|| self.game.clone())?;
        game.apply(game.read(notation).ok()?).ok()?;
        Some(game)
    }

    /// Adds a move to a trial, or a step to a turn that goes on after it. Says whether it did.
    fn extend_line(&mut self, typed: &str) -> bool {
        let Some(mut game) = self.after(typed) else { return false };
        let Some(notation) = game.log().last().and_then(|(_, action)| Action::notation(action)) else { return false };
        if !self.request.is_trial && game.status() != Status::Turn(self.seat) {
            return false;
        }
        self.request.line.push(notation.into());
        if self.request.is_trial {
            game.advance();
        }
        self.game = game;
        true
    }

    /// Makes the touches, and then the tap: after them, or in place of the last, or of them all. A second tap on the
    /// last one takes it back.
    fn follow(&mut self, touches: &[String], tap: Option<&str>) {
        let (mut touching, mut offered) = replay(&self.game, touches);
        if let (Some(tap), Some(last)) = (tap, offered.len().checked_sub(1)) {
            let offers = |depth: usize| offered[depth].iter().any(|touch| touch.id() == tap);
            let mut ids = touches[..last].to_vec();
            if !offers(last) && ids.last().is_some_and(|id| id == tap) {
                ids.pop();
            } else if let Some(depth) = [last, last.saturating_sub(1), 0].into_iter().find(|&depth| offers(depth)) {
                ids.splice(depth.., [tap.into()]);
            }
            (touching, offered) = replay(&self.game, &ids);
        }
        self.touched = touching.iter().flat_map(Touching::touched).cloned().collect();
        self.progress = touching.map_or(Progress::new(Vec::new(), None), |touching| touching.progress().clone());
        self.request.touches = self.touched.iter().map(Touch::id).collect();
        offered.pop();
        self.instead = offered.last().into_iter().chain(offered.first()).flatten().cloned().collect();
    }
}

/// Follows touches for as long as they are on offer. Also gives what was on offer before each, and after the last.
fn replay<'a>(game: &'a Game, ids: &[String]) -> (Option<Touching<'a>>, Vec<Vec<Touch>>) {
    let Some(mut touching) = game.touching() else { return (None, Vec::new()) };
    let mut offered = vec![touching.progress().next.clone()];
    for id in ids {
        if !touching.touch(id) {
            break;
        }
        offered.push(touching.progress().next.clone());
    }
    (Some(touching), offered)
}
