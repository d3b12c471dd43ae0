//! Looking at tournaments.

use anyhow::Result;

use super::notices::{conditions, how_it_begins, place, question_about, section_about, winners};
use crate::{
    club::{
        lists::cut_to,
        queries::Queries,
        refusal::{Refusable, refuse},
        transaction::Club,
    },
    domain::{
        limits,
        notice::Section,
        player::PlayerId,
        question::Question,
        tournament::{State, Status, Tournament},
    },
    rules::Kind,
    store::{ListedTournament, TournamentFilter},
    text::{nearest::nearest, phrase::say},
};

/// How many tournaments a misspelt name is compared with.
const NAMES_COMPARED: usize = 200;

impl Club<'_> {
    /// Refuses one that this player, or the public, may not look at.
    pub async fn visible_tournament(&mut self, name: &str, reader: Option<PlayerId>) -> Refusable<Tournament> {
        match self.db.tournament_named(name).await? {
            Some(tournament) if tournament.is_visible_to(reader) => Ok(tournament),
            Some(_) => refuse(say!(private_tournament, name)),
            None => {
                let filter = TournamentFilter { reader, ..TournamentFilter::default() };
                let known = self.db.tournaments(filter, NAMES_COMPARED).await?;
                refuse(say!(no_such_tournament, nearest = nearest(name, known.iter().map(|each| each.name.as_str()))))
            }
        }
    }
}

impl Queries<'_, '_> {
    /// Without `season`, in its latest.
    pub(super) async fn tournament_in(&mut self, name: &str, season: Option<u32>) -> Refusable<Tournament> {
        let mut tournament = self.club.visible_tournament(name, self.reader.map(|reader| reader.id)).await?;
        match season.filter(|&season| season != tournament.season) {
            Some(season) if (1..tournament.season).contains(&season) => {
                self.club.db.load_season(&mut tournament, season).await?;
            }
            Some(_) => return refuse(say!(no_such_season, name, latest = tournament.season)),
            None => {}
        }
        Ok(tournament)
    }

    pub async fn tournament(&mut self, name: &str, season: Option<u32>) -> Refusable {
        let tournament = self.tournament_in(name, season).await?;
        let (title, state, reader) =
            (tournament.kind.about.title, tournament.state, self.reader.map(|reader| reader.id));
        let who = tournament.organiser.as_ref().map(|organiser| &organiser.handle);
        let mut section = section_about(&tournament, say!(tournament_state, name, title, state, who));
        section.next.push(conditions(&tournament));
        if tournament.has_begun() {
            self.add_standings(&mut section, &tournament).await?;
        } else {
            let handles = |status| tournament.with_status(status).map(|player| &player.handle).collect::<Vec<_>>();
            let is_organiser = reader.is_some_and(|reader| tournament.is_organiser(reader));
            let for_organiser =
                |status| if is_organiser && state == State::Open { handles(status) } else { Vec::new() };
            let (invited, left) = (for_organiser(Status::Invited), for_organiser(Status::Left));
            section.news.push(say!(tournament_entrants, joined = handles(Status::Joined), invited, left));
        }
        let mut question = question_about(&tournament);
        let status = reader.and_then(|reader| tournament.status_of(reader));
        let may_join = tournament.takes_entries() && status != Some(Status::Joined) && !tournament.is_full();
        section.next.extend((may_join || state == State::Open).then(|| how_it_begins(&tournament, self.reader)));
        if may_join {
            section.next.push(say!(how_to_join, name));
            section.choices = vec![format!("tournament {name} join")];
            question = Question::Tournament { name: name.into(), season: None, is_invitation: true };
        }
        self.club.drafts.answer.add(section, Some(question));
        Ok(())
    }

    async fn add_standings(&mut self, section: &mut Section, tournament: &Tournament) -> Result<()> {
        let (competition, seed) = (tournament.competition(), self.reader.and_then(|me| tournament.seed_of(me.id)));
        let open: Vec<_> = tournament.games.iter().filter(|each| each.game.outcome.is_none()).collect();
        let round = open.first().and_then(|each| tournament.conditions.rounds().and(Some(each.game.round)));
        match tournament.state {
            State::Playing => {
                section.news.push(say!(games_left, count = open.len(), round, season = tournament.league_season()))
            }
            State::Finished => section.news.push(say!(tournament_winners, winners = winners(tournament))),
            State::Open | State::Cancelled => {}
        }
        section.news.extend(seed.and_then(|seed| place(tournament, &competition.standings(), seed)));
        let own = open.iter().filter(|each| seed.is_some_and(|seed| each.game.players.contains(&seed)));
        let boards = self.club.db.sound_boards(own.map(|each| each.board).collect()).await?;
        self.club.tabulate(section, &boards, self.reader);
        section.standings = Some(competition.report(seed));
        section.next.push(say!(how_to_export_tournament));
        Ok(())
    }

    /// Those that are open or under way, in one game or all.
    pub async fn tournaments(&mut self, kind: Option<&'static Kind>) -> Refusable {
        let filter = TournamentFilter { kind, reader: self.reader.map(|me| me.id), ..TournamentFilter::default() };
        let mut listed = self.club.db.tournaments(filter, limits::ROWS_PER_TABLE + 1).await?;
        let is_cut = cut_to(&mut listed, limits::ROWS_PER_TABLE);
        let row = |ListedTournament { name, game, conditions, state, season, entrants, status }: &ListedTournament| {
            let (format, places) = (conditions.format.name(), conditions.places);
            say!(tournaments_row, name, game, format, entrants, places, state, season, status)
        };
        let mut section = Section::info(say!(title_tournaments), say!(tournaments, any = !listed.is_empty()));
        section.set_table(say!(tournaments_heading), listed.iter().map(row).collect());
        section.next.extend(is_cut.then(|| say!(list_cut, shown = listed.len())));
        let (name, game) = (listed.first().map(|first| &first.name), kind.map_or("ataxx", |kind| kind.about.name));
        section.next.push(say!(how_to_use_tournaments, name, game));
        self.club.drafts.answer.add(section, None);
        Ok(())
    }
}
