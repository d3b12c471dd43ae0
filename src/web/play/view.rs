//! The facts of the page, all from what its visitor may know.

use rand::{SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use super::{
    draft::{Draft, Request, may_try},
    form::Action,
    overlay::Overlay,
};
use crate::{
    club::{Club, LinkAccess, Summary},
    domain::{
        board::{Board, OfferKind},
        help,
        token::Token,
    },
    record,
    render::{self, Captions, Spoken},
    rules::{Diagram, Game, Panel, Seat, Side},
    web::{
        failure::Answer,
        language::Negotiated,
        page::{Language, Page},
        site::Site,
    },
};

pub struct Showing<'a> {
    site: &'a Site,
    language: Language,
    token: &'a Token,
    access: &'a LinkAccess,
}

impl<'a> Showing<'a> {
    pub fn new(site: &'a Site, wanted: Negotiated, token: &'a Token, access: &'a LinkAccess) -> Self {
        let language = wanted.or_their_own(site.config.language_for(access.language()));
        Self { site, language, token, access }
    }

    pub async fn page(&self, request: &Request) -> Answer {
        let LinkAccess { board, seat, .. } = self.access;
        let page = |template| {
            Page::new(template, &json!({})).in_language(self.language).with_all(page_defaults(self.token, self.access))
        };
        if !board.is_visible_to(*seat) {
            return Ok(page("play-used"));
        }
        let (seen, about) = (board.observe(*seat), board.kind().about);
        let draft = seat.map(|seat| Draft::new(board, seat, request));
        let (diagram, picked) = draft.as_ref().map_or_else(|| (seen.diagram(), &[][..]), Draft::diagram);
        let captions = Captions::new(&diagram, |phrase| self.language.word(phrase))?;
        let svg = render::svg(&diagram, &captions);
        let overlay = draft.as_ref().map(|draft| Overlay::new(draft, &diagram, picked, &svg)).unwrap_or_default();
        let game = draft.as_ref().map_or(&*seen, |draft| &draft.game);
        let Spoken { changes, position, legend } = render::spoken(&diagram, &board.handles_by_side(game));
        let Summary { status, news, notes } = self.summary().await?;
        let page = page("play").with_all(json!({
            "game": about.name,
            "title": about.title,
            "number": board.number,
            "at": board.version,
            "is_public": board.is_visible_to(None),
            "is_over": board.ending().is_some(),
            "is_mover": seat.is_some_and(|seat| board.is_to_move(seat)),
            "status": status,
            "news": news,
            "notes": notes,
            "sides": sides(board, game, &diagram),
            "sheet": record::latest_moves(&seen, &board.handles(board.seats())),
            "in_words": [changes, legend, position],
            "picture": { "markup": svg.markup, "width": svg.width, "height": svg.height },
            "footnotes": render::footnotes(&captions),
            "overlay": overlay,
            "draft": draft.as_ref().zip(*seat).map(|(draft, seat)| draft_facts(board, seat, draft)),
            "table": seat.filter(|&seat| board.ending().is_none() && !board.is_out(seat)).map(|seat| table(board, seat, self.language)),
        }));
        Ok(if let Some(seat) = *seat { page.read_by(board.handle(seat)) } else { page })
    }

    async fn summary(&self) -> Answer<Summary> {
        let mut db = self.site.read().await?;
        // Nothing is drawn from it.
        let (heartbeat, rng) = (db.heartbeat().await?, &mut StdRng::seed_from_u64(0));
        let club = Club::new(&mut db, &self.site.config, rng, self.site.now(), heartbeat);
        Ok(club.summary(&self.access.board, self.access.seat))
    }
}

fn page_defaults(token: &Token, access: &LinkAccess) -> Value {
    json!({ "path": token.path(), "stamp": stamp(access), "error": null, "submitted": null })
}

/// A short text that changes whenever the page would.
pub fn stamp(LinkAccess { board, seat, .. }: &LinkAccess) -> String {
    if !board.is_visible_to(*seat) {
        return String::new();
    }
    let accepted = board.table.seats.iter().filter(|state| state.accepted).count();
    let has_offer = seat.and(board.table.offer.as_ref()).map_or(0, |offer| offer.waiting.len());
    let counts = [board.movers().len(), accepted, has_offer, board.ending().iter().len(), seat.iter().len()];
    format!("{}-{}", board.version, counts.map(|count| count.to_string()).concat())
}

fn sides(board: &Board, game: &Game, diagram: &Diagram) -> Vec<Value> {
    let movers = if board.ending().is_none() { game.movers() } else { Vec::new() };
    let side = |(side, panel): (Side, &Panel)| {
        let seat = game.seat_of(side);
        let (colour, paint) = (panel.colour.name(), render::css_colour(panel.colour));
        json!({ "handle": board.handle(seat), "colour": colour, "paint": paint, "to_move": movers.contains(&seat) })
    };
    Side::enumerate(&diagram.panels).map(side).collect()
}

/// The move or the line so far, and the query behind each control.
fn draft_facts(board: &Board, seat: Seat, draft: &Draft) -> Value {
    let Draft { request, game, progress, .. } = draft;
    let (line, made) = (&request.line, progress.made.as_slice());
    let with_made = [line, made].concat();
    let first = line.first().filter(|_| request.is_trial && board.is_to_move(seat));
    let is_acting = request.is_trial || board.is_to_move(seat);
    json!({
        "query": request.query(),
        "is_trial": request.is_trial,
        "is_midway": !request.touches.is_empty(),
        "line": line,
        "to_send": draft.to_send(),
        "first": first,
        "mover": game.to_move().map(|mover| board.handle(mover)),
        "prompt": game.prompt().filter(|_| is_acting && request.touches.is_empty()),
        "hint": progress.hint,
        "back": request.taken_back().map(|earlier| earlier.query()),
        "clear": request.restarted(request.is_trial, line).query(),
        "go_on": (request.is_trial && !made.is_empty()).then(|| request.restarted(true, &with_made).query()),
        "start_trial": may_try(board).then(|| request.restarted(true, &with_made).query()),
        "end_trial": request.restarted(false, &[]).query(),
    })
}

/// What the seat is asked, and what else it can do.
fn table(board: &Board, seat: Seat, language: Language) -> Value {
    let could_offer = |kind| board.clone().make_offer(seat, kind).is_ok();
    let has_quarters = board.table.terms.control.is_arcade() && board.table.clock.time_left(seat).quarters > 0;
    let actions = [
        (Action::Draw, could_offer(OfferKind::Draw)),
        (Action::Undo, could_offer(OfferKind::Undo)),
        (Action::Quarter, board.is_playing() && has_quarters),
        (Action::Resign, board.is_playing()),
    ];
    let offer = board.table.offer.as_ref().map(|offer| {
        json!({ "kind": offer.kind, "by": offer.by, "who": board.handle(offer.by), "asks_me": offer.waiting.contains(&seat) })
    });
    let is_invited = !board.table.seats[seat].accepted;
    json!({
        "actions": actions.into_iter().filter_map(|(action, is_open)| is_open.then_some(action)).collect::<Vec<_>>(),
        "is_match": board.observe(seat).is_match(),
        "offer": offer,
        "invitation": is_invited.then(|| json!({ "own": board.is_challenger(seat), "rules": help::brief(board.kind(), language) })),
    })
}
