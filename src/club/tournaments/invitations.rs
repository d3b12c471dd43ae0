//! Inviting people to a tournament. Each gets one mail, which counts against the limits of a challenge.

use anyhow::Result;

use super::notices::{conditions, how_it_begins, section_about};
use crate::{
    club::{
        drafts::Purpose,
        notices::is_greeting,
        refusal::{NotDone, Refusable, refuse},
        transaction::{Actor, Club},
    },
    domain::{
        address::Address,
        limits,
        notice::{Comment, NoticeKind, Section},
        player::Player,
        question::Question,
        tournament::{Status, Tournament},
    },
    text::phrase::{Phrase, say},
};

#[derive(Clone, Copy, Default)]
pub struct Guests<'a> {
    /// Handles and addresses.
    pub who: &'a [String],
    pub greeting: Option<&'a str>,
}

/// What came of naming one guest.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum GuestResult {
    Invited,
    /// A computer player, which needs no asking.
    Entered,
    AskedBefore,
    /// For any reason of their own, which is not the organiser's to know.
    Unwilling,
    NoPlace,
    OverLimit,
    Organiser,
}

/// Each guest as the organiser named them, and what came of it.
pub(super) struct Invitations {
    results: Vec<(String, GuestResult)>,
    /// The newcomers whose handles could not be guessed from their addresses.
    renamed: Vec<Phrase>,
    /// Why each engine that was left out cannot play.
    objections: Vec<Phrase>,
    greeting_withheld: bool,
}

enum Guest {
    Known(Box<Player>),
    Stranger(Address),
}

impl Invitations {
    pub(super) fn in_words(&self, name: &str) -> Vec<Phrase> {
        use GuestResult::{AskedBefore, Entered, Invited, NoPlace, Organiser, OverLimit, Unwilling};
        let sentence = |fate| {
            let who: Vec<_> = self.results.iter().filter(|each| each.1 == fate).map(|each| &each.0).collect();
            (!who.is_empty()).then(|| say!(guests_fate, name, fate, who))
        };
        let results = [Invited, Entered, AskedBefore, Unwilling, NoPlace, OverLimit, Organiser].into_iter();
        let withheld = self.greeting_withheld.then(|| say!(greeting_withheld, most = limits::GREETING_CHARACTERS));
        results
            .filter_map(sentence)
            .chain(self.renamed.iter().cloned())
            .chain(self.objections.clone())
            .chain(withheld)
            .collect()
    }
}

impl Club<'_> {
    /// A name that is nobody's is refused, before anyone is written to. Whoever cannot be invited is left out.
    pub(super) async fn send_invitations(
        &mut self,
        by: Option<&Actor>,
        tournament: &mut Tournament,
        Guests { who, greeting }: Guests<'_>,
    ) -> Refusable<Invitations> {
        if who.len() > limits::GUESTS_PER_MAIL {
            return refuse(say!(too_many_guests, name = tournament.name, most = limits::GUESTS_PER_MAIL));
        }
        let mut guests = self.guests_named(&tournament.name, who).await?;
        // The computer players may take the last places.
        guests.sort_by_key(|(_, guest)| !matches!(guest, Guest::Known(player) if player.bot.is_some()));
        let mut invitations =
            Invitations { results: Vec::new(), renamed: Vec::new(), objections: Vec::new(), greeting_withheld: false };
        for (typed, guest) in guests {
            if let Guest::Known(player) = &guest
                && let Some(why) = self.engine_objection(player, tournament.kind, &tournament.conditions.options)
            {
                invitations.objections.push(why);
                continue;
            }
            let fate = match self.try_to_invite(by, tournament, &guest).await? {
                fate @ (GuestResult::Invited | GuestResult::Entered) => fate,
                fate => {
                    invitations.results.push((typed, fate));
                    continue;
                }
            };
            let mut player = match guest {
                Guest::Known(player) => *player,
                Guest::Stranger(address) => self.player_for(&address).await?,
            };
            self.give_language(&mut player, &tournament.conditions.terms).await?;
            let status = if fate == GuestResult::Entered { Status::Joined } else { Status::Invited };
            self.db.set_entry(tournament, &player, status).await?;
            let words = greeting.filter(|text| player.proved || by.is_none() || is_greeting(text));
            invitations.greeting_withheld |= words != greeting;
            self.write_invitation(by, tournament, &player, words);
            if !player.proved && typed.split_once('@').is_some_and(|(local, _)| local != player.handle) {
                invitations.renamed.push(say!(guest_called, address = typed, handle = player.handle));
            }
            invitations.results.push((typed, fate));
        }
        Ok(invitations)
    }

    async fn guests_named(&mut self, tournament: &str, who: &[String]) -> Refusable<Vec<(String, Guest)>> {
        // Old habit puts a handle and a password first, where the handle is read as the tournament's name.
        let mut before = self.db.player_called(tournament).await?;
        let mut guests: Vec<(String, Guest)> = Vec::new();
        for (name, position) in who.iter().zip(1..) {
            let player = self.player_named(name).await?;
            let guest = match (player.clone(), name.parse()) {
                (Some(player), _) => Guest::Known(player.into()),
                (None, Ok(address)) => Guest::Stranger(address),
                (None, Err(_)) => return refuse(self.unknown_player(name, position, before.as_ref(), true).await?),
            };
            if guests.iter().all(|(earlier, _)| earlier != name) {
                guests.push((name.clone(), guest));
            }
            before = player;
        }
        Ok(guests)
    }

    /// An invitation that may be sent is counted here.
    async fn try_to_invite(
        &mut self,
        by: Option<&Actor>,
        tournament: &Tournament,
        guest: &Guest,
    ) -> Result<GuestResult> {
        let stranger = match guest {
            Guest::Known(player) => {
                let is_willing = match by {
                    Some(actor) => self.would_play(player, &actor.player, tournament.kind).await?,
                    None => player.address.is_some() && !player.banned,
                };
                match (tournament.status_of(player.id), player.bot) {
                    (Some(Status::Invited | Status::Joined | Status::Left), _) => return Ok(GuestResult::AskedBefore),
                    _ if tournament.is_organiser(player.id) => return Ok(GuestResult::Organiser),
                    _ if tournament.is_full() => return Ok(GuestResult::NoPlace),
                    (_, Some(_)) => return Ok(GuestResult::Entered),
                    _ if !is_willing => return Ok(GuestResult::Unwilling),
                    _ => player.address.as_ref().filter(|_| !player.proved),
                }
            }
            Guest::Stranger(_) if tournament.is_full() => return Ok(GuestResult::NoPlace),
            Guest::Stranger(address) => Some(address),
        };
        let is_welcome = match (by, stranger) {
            (Some(actor), Some(address)) => self.may_write_to_stranger(actor, address).await,
            (Some(actor), None) => self.count_among_challenges(actor).await.map(|()| true),
            (None, Some(address)) => Ok(!self.has_stopped(address).await?),
            (None, None) => Ok(true),
        };
        match is_welcome {
            Ok(true) => Ok(GuestResult::Invited),
            Ok(false) => Ok(GuestResult::Unwilling),
            Err(NotDone::Refused(_)) => Ok(GuestResult::OverLimit),
            Err(NotDone::Fault(fault)) => Err(fault),
        }
    }

    /// Only a newcomer is shown the organiser's address.
    fn write_invitation(
        &mut self,
        by: Option<&Actor>,
        tournament: &Tournament,
        guest: &Player,
        greeting: Option<&str>,
    ) {
        let (name, about, host) = (&tournament.name, tournament.kind.about, by.map(|actor| &actor.player));
        let who = host.map(|host| host.handle.clone());
        let address = host.and_then(|host| host.address.as_ref()).filter(|_| !guest.proved);
        let section = Section {
            event: NoticeKind::Invitation,
            title: Some(say!(title_tournament_invitation, name, title = about.title)),
            comments: greeting.map(|text| Comment { from: who.clone(), text: text.into() }).into_iter().collect(),
            next: vec![
                say!(how_to_accept_tournament, game = about.name),
                conditions(tournament),
                how_it_begins(tournament, Some(guest)),
            ],
            choices: vec!["accept".into(), "decline".into()],
            ..section_about(tournament, say!(invited_to_tournament, who, address, name, title = about.title))
        };
        let question = Question::Tournament { name: name.clone(), season: None, is_invitation: true };
        self.drafts.tell(guest, section, Some(question), Purpose::News);
    }
}
