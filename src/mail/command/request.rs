//! What a whole mail asks for. A move cannot be taken back, so anything unclear becomes a question.

use super::{
    agreement::agree,
    attempts::{self, safe_to_repeat},
    body::Body,
    context::{Asked, Context, Occasion, Turn},
    guest_list::GuestList,
    hint::Hint,
    line::{possible_handles, read_line},
    mentions,
    notes::{Audience, Notes},
    order::{Act, BoardName, Command, DRAW_MARK, Misread, Order},
    own_words, second_thoughts, subject,
    words::{as_strs, bare, keyword},
};
use crate::{
    domain::{handle::may_be_handle, limits},
    mail::inbound::{Fresh, Line},
    rules::{About, Game, Meaning},
    text::{
        Language,
        phrase::{Phrase, say},
    },
};

/// An answer names no more of the lines that it held back.
const LINES_NAMED: usize = 3;

#[derive(Debug, Default)]
pub struct Request {
    /// In the order to carry them out, each understood or refused.
    pub orders: Vec<Result<Order, Phrase>>,
    /// Each order stands by itself. Otherwise the first refusal ends the mail.
    pub independent: bool,
    /// The talk, if the mail has one audience for it.
    pub comment: Option<String>,
    /// What the answer must say about lines that were neither obeyed nor relayed.
    pub remarks: Vec<Phrase>,
    /// What the mail was probably after, if it has no command.
    pub hint: Option<Hint>,
}

impl Request {
    /// The words that must be looked up among the handles before a mail can be read.
    pub fn words_to_look_up(subject: &str, lines: &[Line], language: Language) -> Vec<String> {
        let possible_handles =
            |line: &str| possible_handles(own_words::command(line, language, false).as_deref().unwrap_or(line));
        let in_body = lines.iter().flat_map(|line| possible_handles(&line.text));
        // A classic subject whose handle has since become another word counts as typed, so that handle is among these.
        let in_subject = possible_handles(&subject::typed_part(subject, may_be_handle));
        in_subject.into_iter().chain(in_body).take(100).collect()
    }

    pub fn read(subject: &str, fresh: &Fresh, context: Context, occasion: Occasion) -> Self {
        if let Some(guests) = GuestList::find(subject, fresh) {
            let mut request = Self::read_whole(subject, &guests.rest, context, occasion);
            match guests.add_to(&mut request.orders) {
                Ok(true) => return request,
                Ok(false) => {}
                Err(why) => return Self::refusal(why),
            }
        }
        Self::read_whole(subject, fresh, context, occasion)
    }

    fn read_whole(subject: &str, fresh: &Fresh, context: Context, occasion: Occasion) -> Self {
        let typed: Vec<&str> = fresh.lines.iter().filter(|line| line.sure).map(|line| line.text.as_str()).collect();
        let is_multiple = |line: &str| bare(line).eq_ignore_ascii_case("multiple");
        match typed.iter().position(|line| !line.is_empty()) {
            Some(first) if is_multiple(typed[first]) => return Self::multiple(&typed[first + 1..], context),
            _ if is_multiple(subject) => return Self::multiple(&typed, context),
            _ => {}
        }
        let subject = subject::typed_part(subject, |word| context.is_handle(word));
        let mut request = Self::as_typed(&subject, &typed, fresh, context, occasion);
        if let [outcome] = &request.orders[..] {
            request.hint = Hint::find(outcome, &subject, &fresh.lines, context, occasion);
        }
        request
    }

    fn as_typed(subject: &str, typed: &[&str], fresh: &Fresh, context: Context, occasion: Occasion) -> Self {
        let mut in_subject = read_line(subject, Context { among_banter: false, ..context });
        if in_subject.as_ref().is_ok_and(|order| may_be_a_title(order, subject, context))
            && Body::read(typed, Context { among_banter: true, ..context }).has_commands()
        {
            in_subject = Err(Misread::Chatter);
        }
        let among_banter = context.game.is_some() || in_subject.is_ok();
        let plain_move = match (&typed.iter().filter(|line| !line.is_empty()).collect::<Vec<_>>()[..], context.game) {
            ([line], Some(game)) if occasion.turn == Turn::Sender && in_subject.is_err() => {
                mentions::with_courtesy(line, game)
            }
            _ => None,
        };
        let plain_move = plain_move.as_deref().map(|line| [line]);
        let mut body = Body::read(plain_move.as_ref().map_or(typed, |line| line), Context { among_banter, ..context });
        if occasion.turn != Turn::GameOver {
            body.take_review_for_talk(in_subject.is_ok());
        }
        body.set_outbursts_aside(occasion.asked, in_subject.as_ref().is_ok_and(Order::is_move));
        let has_orders = body.orders().next().is_some();
        let mut replies_to_board = occasion.board.is_some();
        match in_subject {
            Ok(order) if !occasion.is_reply || !body.has_commands() => {
                replies_to_board = false;
                body.lead_with(order);
            }
            Err(Misread::Mistake(why)) if !has_orders => return Self::refusal(why),
            Err(Misread::Doubtful(why)) if !has_orders && !occasion.is_reply => return Self::refusal(why),
            _ => {}
        }
        if let (Some(former), Some(name)) = (occasion.former_name, occasion.board) {
            body.rename_board(former, name);
        }
        // Whoever writes `chat` or `message` wants every word passed on, and a finished game has no secrets.
        let is_all_talk = body.orders().any(Order::is_for_talk);
        let is_message = body.orders().any(Order::is_message);
        let is_analysis =
            |kind| occasion.turn == Turn::GameOver && matches!(kind, attempts::Kind::Plan | attempts::Kind::Move);
        body.release(|kind| is_all_talk || is_analysis(kind));

        if let Some((line, why)) = body.mistake(context.game) {
            let has_more = typed.iter().filter(|line| !line.is_empty()).count() > 1;
            let remark = has_more.then(|| say!(line_stopped_mail, line = safe_to_repeat(line, context.game)));
            return Self { remarks: remark.into_iter().collect(), ..Self::refusal(why.clone()) };
        }
        if !is_all_talk
            && body.talk().next().is_some()
            && let Some(position) = opponents_position(&body, context.game, occasion.turn)
        {
            body.withhold_analysis(&position);
        }
        let secret_game = context.game.filter(|game| !game.kind().about.is_open() && occasion.turn != Turn::GameOver);
        let here = secret_game.map(|game| (game.kind().about, Some(game)));
        let elsewhere: Vec<_> = body.orders().filter_map(|order| secret_game_of(order, occasion.board)).collect();
        for (about, game) in elsewhere.into_iter().map(|about| (about, None)).chain(here).filter(|_| !is_all_talk) {
            body.withhold_named_moves(about, game, context.language);
        }
        let mut request = Self::of(&body, fresh, context, occasion).unwrap_or_else(Self::refusal);
        // Any of the words that led to a question about a move may give that move away.
        let is_asked = request.orders.iter().flatten().any(|order| matches!(order.act(), Some(Act::Unclear { .. })));
        if is_asked && secret_game.is_some() && request.comment.take().is_some() {
            request.remarks.push(say!(comment_not_passed));
        }
        if request.comment.is_some() && !is_message {
            request.share_out(Notes::of(body.paragraphs(occasion.board), replies_to_board), occasion.board);
        }
        request
    }

    /// The comment, or the notes for several boards.
    pub fn talk(&self) -> impl Iterator<Item = &str> {
        self.comment
            .iter()
            .chain(self.orders.iter().flatten().filter_map(|order| order.note.as_ref()))
            .map(String::as_str)
    }

    /// Puts each note with the first order for its readers.
    fn share_out(&mut self, notes: Notes, own: Option<BoardName>) {
        match notes {
            Notes::Whole => return,
            Notes::Uncertain => self.remarks.push(say!(notes_uncertain)),
            Notes::Apart(notes) => {
                for (audience, note) in notes {
                    let mut orders = self.orders.iter_mut().flatten();
                    if let Some(order) = orders.find(|order| Audience::of(order, own).as_ref() == Some(&audience)) {
                        order.note = Some(note);
                    }
                }
            }
        }
        self.comment = None;
    }

    pub fn refusal(why: Phrase) -> Self {
        Self { orders: vec![Err(why)], ..Self::default() }
    }

    fn multiple(lines: &[&str], context: Context) -> Self {
        let mut lines: Vec<_> = lines.iter().filter(|line| !line.is_empty()).collect();
        lines.dedup();
        if lines.is_empty() || lines.len() > limits::COMMANDS_PER_MAIL {
            return Self::refusal(say!(multiple_out_of_range, most = limits::COMMANDS_PER_MAIL));
        }
        let read = |line: &&str| match read_line(line, Context { among_banter: false, ..context }) {
            Ok(order) => order.with_draw_offer().into_iter().map(Ok).collect(),
            Err(Misread::Chatter) => vec![Err(say!(not_understood))],
            Err(Misread::Doubtful(why) | Misread::Mistake(why)) => vec![Err(why)],
        };
        Self { orders: lines.into_iter().flat_map(read).collect(), independent: true, ..Self::default() }
    }

    fn of(body: &Body, fresh: &Fresh, context: Context, occasion: Occasion) -> Result<Self, Phrase> {
        if let Some(word) = mentions::weighty_command_in_doubt(&fresh.lines, context) {
            return Err(say!(command_in_doubt, word));
        }
        let typed = body.orders().cloned().flat_map(Order::with_draw_offer).collect();
        let mut orders = agree(typed, context.game, occasion.board)?;
        let mut comment = body.comment()?;
        let glossed = |gloss: fn(&str, Language) -> String| -> Vec<_> {
            body.talk().map(|(line, _)| gloss(line, context.language)).collect()
        };
        let (as_answer, mut as_remarks) = (glossed(own_words::answer), glossed(own_words::remark));
        // What is kept from the opponent can still correct a move.
        as_remarks.extend(body.secrets().map(|line| own_words::remark(line, context.language)));
        let (talk, about_moves) = (as_strs(&as_answer), as_strs(&as_remarks));
        let is_corrected = |game| !mentions::correction(&about_moves, game).is_empty();
        if occasion.asked == Asked::Move && context.game.is_some_and(is_corrected) {
            orders.retain(|order| !matches!(order.act(), Some(Act::Answer { .. })));
        }
        let answers_in_words = occasion.asked == Asked::Move && orders.is_empty() && comment.is_some();
        if let Some(game) = context.game {
            weigh_mentions(&mut orders, body, &about_moves, fresh, game, occasion)?;
        }
        // Not so to an offer or a double, where `ok` may be talk and would decide the game.
        let takes_any_yes = matches!(occasion.asked, Asked::Invitation | Asked::Command);
        if occasion.asked == Asked::Invitation
            && orders.is_empty()
            && matches!(talk[..], [word] if keyword(word) == "join")
        {
            comment = None;
            orders.push(Order::at_this_board(Act::Answer { yes: true, casual: false }, "accept"));
        }
        if answers_in_words || takes_any_yes && orders.is_empty() && second_thoughts::is_yes(&talk) {
            comment = None;
            if orders.is_empty() {
                orders.push(Order::at_this_board(second_thoughts::answer(&talk), "yes"));
            }
        }
        let mut remarks = remarks(body, &orders, context.game);
        if orders.is_empty() {
            let attempt = body.attempts().find(|_| occasion.is_reply || context.game.is_some());
            if let Some((line, attempt)) = attempt {
                let unread = (attempt.kind != attempts::Kind::Secret).then(|| safe_to_repeat(line, context.game));
                let remarks = Vec::from_iter(unread.map(|line| say!(line_stopped_mail, line)));
                return Ok(Self { remarks, ..Self::refusal(attempt.why.clone()) });
            }
            let is_unanswered = |why: &Phrase| occasion.asked == Asked::Invitation && *why == say!(not_understood);
            body.require_talk(context.game)
                .map_err(|why| if is_unanswered(&why) { say!(invitation_unanswered) } else { why })?;
            if comment.is_none() {
                return Err(remarks.pop().unwrap_or_else(|| say!(nothing_typed)));
            }
            orders.push(Order::chat());
        }
        remarks.extend(fresh.has_strange_heading.then(|| say!(possible_quote_kept_back)));
        let independent = orders.iter().all(|order| matches!(order.command, Command::AtBoard { name: Some(_), .. }));
        Ok(Self { orders: orders.into_iter().map(Ok).collect(), independent, comment, remarks, hint: None })
    }
}

/// Whether a subject that parses could be just a title, or one that a mail program made up: `Message from Alice`.
fn may_be_a_title(order: &Order, subject: &str, context: Context) -> bool {
    let is_one_word =
        matches!(order.command, Command::Help(_) | Command::List(_) | Command::Games | Command::Tournaments(_))
            && !subject.contains(' ');
    is_one_word || read_line(subject, Context { among_banter: true, ..context }).is_err()
}

/// The game with secrets that an order starts, or plays at another board than the mail's own.
fn secret_game_of(order: &Order, own: Option<BoardName>) -> Option<&'static About> {
    let kind = match order.command {
        Command::Challenge { kind, .. } | Command::Seek { kind, .. } => kind,
        Command::AtBoard { name: Some(name), act: Act::Move(_) | Act::Answer { .. }, .. } if Some(name) != own => {
            name.kind
        }
        _ => return None,
    };
    Some(kind.about).filter(|about| !about.is_open())
}

/// The position in which the opponent will read the mail, if it is theirs to move in.
fn opponents_position(body: &Body, game: Option<&Game>, turn: Turn) -> Option<Game> {
    let mut position = game?.clone();
    match turn {
        Turn::GameOver => return None,
        Turn::Other => {}
        Turn::Sender => {
            let meaning = body.orders().find_map(|order| match order.act()? {
                Act::Move(typed) => position.meaning(typed.trim_end_matches(DRAW_MARK).trim_end()).ok(),
                _ => None,
            });
            let (Meaning::Certain(action) | Meaning::Likely(action, _)) = meaning? else { return None };
            position.apply(action).ok()?;
        }
    }
    Some(position)
}

/// Sets the moves that a mail only mentions against its orders, and adds the question that they raise.
fn weigh_mentions(
    orders: &mut Vec<Order>,
    body: &Body,
    talk: &[&str],
    fresh: &Fresh,
    game: &Game,
    occasion: Occasion,
) -> Result<(), Phrase> {
    let mut mentioned = mentions::in_doubtful_lines(&fresh.lines, game);
    let is_here = |name: &Option<BoardName>| name.is_none() || *name == occasion.board;
    for order in orders.iter_mut() {
        let Command::AtBoard { name, act, .. } = &mut order.command else { continue };
        let Some(Act::Move(played)) = Some(&*act).filter(|_| is_here(name)) else { continue };
        if let Some(rival) = mentions::rival(played, &mentioned, game) {
            return Err(say!(several_moves, moves = [played, rival]));
        }
        let corrected = mentions::correction(talk, game);
        if let Some(rival) = mentions::rival(played, &corrected, game).filter(|_| occasion.turn == Turn::Sender) {
            return Err(say!(several_moves, moves = [played, rival]));
        }
        if occasion.turn == Turn::Sender && mentions::is_taken_back(played, talk, game) {
            return Err(say!(move_denied, typed = played));
        }
        let renamed = mentions::renamed(played, talk, game).filter(|_| occasion.turn == Turn::Sender);
        if let Some(question) = mentions::question(renamed.into_iter().collect(), game) {
            *act = question;
        }
        return Ok(());
    }
    let settles_the_turn =
        |order: &Order| order.is_for_talk() || matches!(order.act(), Some(Act::Answer { .. } | Act::Resign { .. }));
    if occasion.turn != Turn::Sender || orders.iter().any(settles_the_turn) {
        return Ok(());
    }
    let names_a_move = |kind| matches!(kind, attempts::Kind::Move | attempts::Kind::Secret);
    let attempted = body.attempts().filter(|(_, attempt)| names_a_move(attempt.kind)).map(|(line, _)| line);
    mentioned.extend(mentions::in_sentences(&attempted.collect::<Vec<_>>(), game));
    // Beside other commands a sentence is a comment. But a plan can only follow a move.
    if orders.iter().all(|order| matches!(order.act(), Some(Act::Plan(_) | Act::Queue(_)))) {
        mentioned.extend(mentions::in_lines(&body.embedded(), game));
        mentioned.extend(mentions::in_sentences(talk, game));
    }
    if mentioned.is_empty() {
        mentioned.extend(mentions::in_the_quote(fresh, game));
    }
    if let Some(act) = mentions::question(mentioned, game) {
        // What does not build on the move is done whatever the answer.
        let builds_on_it = |order: &Order| order.act().is_some_and(|act| !act.is_query() && *act != Act::Quarter);
        orders.sort_by_key(builds_on_it);
        let at = orders.iter().position(builds_on_it).unwrap_or(orders.len());
        orders.insert(at, Order::at_this_board(act, ""));
    }
    Ok(())
}

fn remarks(body: &Body, orders: &[Order], game: Option<&Game>) -> Vec<Phrase> {
    let is_asked_about = orders.iter().any(|order| matches!(order.act(), Some(Act::Unclear { .. })));
    let attempts = body.attempts().filter(|(_, attempt)| !is_asked_about || attempt.kind != attempts::Kind::Move);
    let (secrets, attempts): (Vec<_>, Vec<_>) =
        attempts.partition(|(_, attempt)| attempt.kind == attempts::Kind::Secret);
    let mut remarks = Vec::from_iter(secrets.first().map(|(_, attempt)| attempt.why.clone()));
    if !attempts.is_empty() {
        let lines: Vec<_> = attempts.iter().take(LINES_NAMED).map(|(line, _)| safe_to_repeat(line, game)).collect();
        remarks.push(say!(lines_kept_back, lines, count = attempts.len()));
    }
    for (_, attempt) in attempts.into_iter().take(LINES_NAMED) {
        if attempt.kind != attempts::Kind::Move && !remarks.contains(&attempt.why) {
            remarks.push(attempt.why.clone());
        }
    }
    if orders.iter().all(Order::is_move)
        && !orders.is_empty()
        && body.talk().any(|(line, _)| attempts::speaks_of_absence(line))
    {
        remarks.push(say!(vacation_in_comment));
    }
    if let Some(line) = body.repetition().filter(|_| !is_asked_about && !orders.iter().any(Order::is_move)) {
        remarks.push(say!(move_repeated, typed = safe_to_repeat(line, game), next = game.and_then(Game::next_label)));
    }
    remarks
}
