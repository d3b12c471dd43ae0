//! Answers a mail with what it was probably after: a welcome, or a command that waits for a `yes`.

use anyhow::Result;

use super::{handler::Handler, orders::Proof};
use crate::{
    club::{NotDone, Refusable, Refusal, Seen, Shows},
    domain::{
        address::Address,
        board::BoardId,
        notice::{NoticeKind, Section},
        player::Style,
        question::{Held, Question},
    },
    games,
    mail::{
        command::{self, Act, Context, GENTLE_BOT, Hint, MOST_SLIPS, Order, needs_spoken_style, own_words},
        inbound::Line,
    },
    rules::{Kind, MOST_SIDES, Meaning},
    text::{
        Language,
        phrase::{Phrase, say},
    },
};

/// Whoever has more boards than this is only told to reply to the right one.
const MOST_BOARDS_TRIED: usize = 10;

impl Handler<'_, '_> {
    /// Says whether that answers the mail.
    pub async fn follow(&mut self, hint: &Hint, about: Option<BoardId>) -> Result<bool> {
        let outcome = match hint {
            &Hint::Welcome { is_reply } => {
                self.greet(is_reply);
                Ok(())
            }
            Hint::WhichGame(who) => {
                self.ask_which_game(who).await?;
                Ok(())
            }
            &Hint::Tournament(kind) => {
                self.explain_tournaments(kind);
                Ok(())
            }
            Hint::WhichResignation => self.ask_which_resignation(),
            Hint::Move(line) => match self.ask_on_which_board(line).await {
                Ok(()) => return Ok(false),
                asked => asked,
            },
            Hint::Challenge(order) => self.draft(order).await,
            Hint::Request(order) => self.ask_whether_meant(order, about).await,
            // It goes with the refusal.
            Hint::Spelling(_) => return Ok(false),
        };
        self.report(outcome, about).await.map(|()| true)
    }

    fn greet(&mut self, is_reply: bool) {
        let practice = format!("chess challenge {GENTLE_BOT}");
        let mut section = Section::info(say!(title_welcome), say!(welcome));
        section.next = vec![say!(try_a_game, practice), say!(try_the_list), say!(try_the_tutorial), say!(try_a_friend)];
        section.next.extend(is_reply.then(|| say!(welcome_passed_nothing_on)));
        section.choices = vec![practice, "list".into(), "help tutorial".into()];
        self.club.drafts.answer.add(section, Some(Question::Game { opponents: Vec::new() }));
    }

    fn explain_tournaments(&mut self, kind: Option<&Kind>) {
        let game = kind.map_or("chess", |kind| kind.about.name);
        let mut section = Section::info(say!(title_tournaments), say!(how_to_open_tournament, game));
        section.choices = vec!["help tournaments".into(), "tournaments".into()];
        self.club.drafts.answer.add(section, None);
    }

    fn ask_which_resignation(&self) -> Refusable {
        let board = self.loaded.as_ref().ok_or_else(|| say!(no_board_in_question))?;
        Err(Refusal::asking_which(say!(resign_in_match), board, self.require_seat(board)?).into())
    }

    /// Shows the one board that waits for the sender and allows this move, and asks. Does nothing if there is none.
    async fn ask_on_which_board(&mut self, line: &str) -> Refusable {
        let Some(me) = self.state.sender.player.as_ref().filter(|_| self.state.sender.is_proved()) else {
            return Ok(());
        };
        let ids = self.club.db.open_and_unproved_boards(me.id, MOST_BOARDS_TRIED + 1).await?;
        if ids.len() > MOST_BOARDS_TRIED {
            return Ok(());
        }
        let boards = self.club.db.sound_boards(ids).await?;
        let mut fitting = boards.iter().filter_map(|board| {
            let seat = self.seat_at(board).filter(|&seat| board.is_to_move(seat) && board.is_visible_to(Some(seat)))?;
            let Ok(Meaning::Certain(action)) = board.observe(seat).meaning(line) else { return None };
            Some((board, action.notation()?.to_owned()))
        });
        let (Some((board, notation)), None) = (fitting.next(), fitting.next()) else { return Ok(()) };
        let question = self.ask_about(board, line, &Ok(notation), Seen::Nothing)?;
        Err(Refusal { is_only_asking: true, shows: Shows::Board(board.id), ..question }.into())
    }

    /// Whatever else a mail was about, one from a blind player is told how to get boards in words.
    pub async fn offer_spoken_style(&mut self, subject: &str, body: &[Line]) -> Result<()> {
        let is_set = self.state.sender.player.as_ref().is_some_and(|me| me.settings.style == Style::Spoken);
        let mut typed = body.iter().filter(|line| line.sure).map(|line| line.text.as_str()).chain([subject]);
        if !is_set && typed.any(|line| needs_spoken_style(&own_words::answer(line, self.language()))) {
            self.remark(vec![say!(try_spoken_style)], None, NoticeKind::Info).await?;
        }
        Ok(())
    }

    /// Only addresses and handles are repeated. Any other word was no opponent, and could be a password.
    async fn ask_which_game(&mut self, who: &[String]) -> Result<()> {
        let handles = self.handles_among(who.into()).await?;
        let is_player = |name: &&String| handles.contains(*name) || name.parse::<Address>().is_ok();
        let opponents: Vec<_> = who.iter().filter(is_player).take(MOST_SIDES - 1).cloned().collect();
        if opponents.is_empty() {
            self.greet(false);
            return Ok(());
        }
        let names: Vec<_> = games::all().map(|kind| kind.about.name.to_owned()).collect();
        let mut section = Section::info(say!(title_which_game), say!(which_game, opponents, names));
        section.next.push(say!(which_game_next));
        section.choices = names;
        self.club.drafts.answer.add(section, Some(Question::Game { opponents }));
        Ok(())
    }

    /// However well the mail is proved, the board is shown to its sender alone until they reply.
    async fn draft(&mut self, challenge: &Order) -> Refusable {
        let (line, target) = (challenge.text.as_deref().unwrap_or_default(), self.target_of(challenge, None).await?);
        self.state.comment = None;
        match self.whole_or_nothing(challenge, target, Proof::Unproved).await {
            Ok(()) => {
                let options = say!(how_to_give_options, game = line.split(' ').next());
                self.remark(vec![say!(read_as_challenge, line), options], None, NoticeKind::Info).await?;
            }
            // What stood where a handle would was some other word, which is not to be repeated.
            Err(NotDone::Refused(_)) if !line.contains('@') => self.greet(false),
            Err(not_done) => return Err(not_done),
        }
        Ok(())
    }

    async fn ask_whether_meant(&mut self, order: &Order, about: Option<BoardId>) -> Refusable {
        if order.act().map_or(!order.command.needs_proof(), Act::is_query) {
            let target = self.target_of(order, about).await?;
            return self.whole_or_nothing(order, target, Proof::Unproved).await;
        }
        let comment = self.state.comment.clone().filter(|_| order.act().is_some());
        let held = Held { comment, ..self.try_and_hold(order, about).await? };
        let mut section = Section::new(NoticeKind::Confirm, say!(did_you_mean, line = order.text));
        section.next.extend(about.map(|_| say!(request_or_comment, has_comment = held.comment.is_some())));
        self.ask(section, about, Question::Held(held)).await
    }

    /// Lets `yes` answer a refusal, if the line would work with its spelling put right. `meant` is that line.
    /// Returns the question to put.
    pub async fn suggest(
        &mut self,
        refusal: &mut Refusal,
        mut meant: Option<Order>,
        about: Option<BoardId>,
    ) -> Result<Option<Phrase>> {
        for _ in 0..MOST_SLIPS {
            let Some(order) = meant else { break };
            match self.try_and_hold(&order, about).await {
                Ok(held) => {
                    refusal.question = Some(Question::Held(held));
                    return Ok(Some(say!(did_you_mean, line = order.text)));
                }
                Err(NotDone::Refused(next)) => meant = self.respelt(&order, &next.why).await?,
                Err(NotDone::Fault(fault)) => return Err(fault),
            }
        }
        Ok(None)
    }

    /// An order with the name, option or topic put right that it was refused for.
    pub async fn respelt(&mut self, order: &Order, why: &Phrase) -> Result<Option<Order>> {
        let Some(line) = order.text.as_deref().filter(|_| order.act().is_none()) else { return Ok(None) };
        let handles = self.handles_in_held(line).await?;
        Ok(command::respelt(
            line,
            why,
            Context { game: None, handles: &handles, among_banter: false, language: Language::english() },
        ))
    }

    /// Only a line that would work is held and repeated, so none of its words is a stray password.
    async fn try_and_hold(&mut self, order: &Order, about: Option<BoardId>) -> Refusable<Held> {
        let target = self.target_of(order, about).await?;
        self.whole_or_nothing(order, target, Proof::Trial).await?;
        let lines = self.held_lines(order, target).await?;
        let sender = &self.state.sender;
        Ok(Held { lines, comment: None, alias: sender.alias(), answering: sender.letter.as_ref().map(|sent| sent.id) })
    }
}
