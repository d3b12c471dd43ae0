//! What the people of a tournament are told.

use crate::{
    club::{
        drafts::{Envelope, Purpose},
        transaction::Club,
        view::terms_in_words,
    },
    domain::{
        board::{Board, Terms},
        competition::{Bye, FEWEST_ENTRANTS, Format, Seed, Standing},
        limits,
        notice::Section,
        player::Player,
        question::Question,
        tournament::{BoardGame, State, Status, Tournament},
    },
    text::phrase::{Phrase, say},
};

impl Club<'_> {
    /// It never shares a letter with a board, so that a reply to either has one meaning.
    pub(super) fn tell_about(&mut self, tournament: &Tournament, reader: &Player, section: Section) {
        let question = Some(question_about(tournament));
        if self.drafts.answer.sections.iter().all(|section| section.board.is_none()) {
            self.drafts.tell(reader, section, question, Purpose::News);
        } else if let Some(envelope) = Envelope::to(reader, Purpose::News) {
            self.drafts.write(envelope, section, question);
        }
    }

    pub(super) fn tell_audience(&mut self, tournament: &Tournament, section: &Section) {
        for reader in tournament.audience() {
            self.tell_about(tournament, &reader, section.clone());
        }
    }

    /// The one mail that lists a player's new games.
    pub(super) fn list_games(&mut self, tournament: &Tournament, seed: Seed, round: u32, boards: &[Board]) {
        let (name, reader) = (&tournament.name, &tournament.seeds[seed].player);
        let to_move = boards.iter().filter(|board| board.waits_for(reader.id)).count();
        let is_own = |each: &&BoardGame| each.game.players.contains(&seed);
        let earlier = tournament.games.iter().filter(is_own).rev().nth(boards.len());
        let is_decider = earlier.is_some_and(|earlier| earlier.game.round == round);
        let division = tournament.is_league().then(|| tournament.seeds[seed].division + 1);
        let news = say!(round_begun, stage = stage(tournament, round), count = boards.len(), is_decider, division);
        let mut section = section_about(tournament, news);
        self.tabulate(&mut section, boards, Some(reader));
        section.next.push(say!(how_to_play_round, to_move));
        section.next.extend(earlier.is_none().then(|| conditions(tournament)));
        section.next.push(say!(how_to_follow_play, name));
        self.tell_about(tournament, reader, section);
    }

    pub(super) fn tell_of_bye(&mut self, tournament: &Tournament, Bye { round, player }: Bye) {
        let mut section = section_about(tournament, say!(bye, stage = stage(tournament, round)));
        section.next.push(say!(how_to_follow_play, name = tournament.name));
        self.tell_about(tournament, &tournament.seeds[player].player, section);
    }

    /// The top seeds of a knock-out may have nobody to play at first.
    pub(super) fn tell_those_who_wait(&mut self, tournament: &Tournament) {
        for (seed, seeded) in tournament.seeds.iter().enumerate() {
            let has_game = tournament.games.iter().any(|each| each.game.players.contains(&seed));
            if !has_game && tournament.byes.iter().all(|bye| bye.player != seed) {
                let mut section = section_about(tournament, say!(seeded_through, name = tournament.name));
                section.standings = Some(tournament.competition().report(Some(seed)));
                self.tell_about(tournament, &seeded.player, section);
            }
        }
    }

    /// Adds each player's place to their game-over letter, for the games at these indices.
    pub(super) fn tell_places(&mut self, tournament: &Tournament, ended: &[usize]) {
        let competition = tournament.competition();
        let (standings, knocked_out) = (competition.standings(), competition.knocked_out());
        for each in ended.iter().map(|&index| &tournament.games[index]) {
            let seeds = each.game.players;
            for (seed, other) in [(seeds[0], seeds[1]), (seeds[1], seeds[0])] {
                let (reader, opponent) = (&tournament.seeds[seed].player, &tournament.seeds[other]);
                let gone = opponent.withdrawn.then(|| say!(opponent_withdrawn, who = opponent.player.handle));
                let words = say!(
                    place_after_game,
                    gone,
                    is_out = knocked_out.contains(&seed),
                    is_through = knocked_out.contains(&other),
                    place = place(tournament, &standings, seed),
                    name = tournament.name
                );
                self.drafts.add_under_board(reader.id, each.board, words);
            }
        }
    }

    /// `goes_on` says that a league has another season.
    pub(super) fn tell_result(&mut self, tournament: &Tournament, goes_on: bool) {
        let (name, competition) = (&tournament.name, tournament.competition());
        let (standings, winners) = (competition.standings(), winners(tournament));
        let result = say!(tournament_result, name, season = tournament.league_season(), winners);
        for reader in tournament.audience().iter().filter(|reader| reader.address.is_some()) {
            let seed = tournament.seed_of(reader.id);
            let mut section = section_about(tournament, result.clone());
            section.title = Some(say!(title_tournament_result, name, season = tournament.league_season()));
            section.news.extend(seed.and_then(|seed| place(tournament, &standings, seed)));
            if tournament.is_league() {
                let is_in = tournament.status_of(reader.id) == Some(Status::Joined);
                let is_dropped = !is_in && tournament.active_seed_of(reader.id).is_some();
                section.next.push(say!(league_goes_on, name, goes_on, is_in, is_dropped, fewest = FEWEST_ENTRANTS));
            }
            section.standings = Some(competition.report(seed));
            section.next.push(say!(how_to_export_tournament));
            section.choices = vec!["export".into()];
            self.tell_about(tournament, reader, section);
        }
    }
}

pub(super) fn blank_section(tournament: &Tournament) -> Section {
    let (name, title) = (&tournament.name, tournament.kind.about.title);
    Section { title: Some(say!(title_tournament, name, title)), tournament: Some(name.clone()), ..Section::default() }
}

pub(super) fn section_about(tournament: &Tournament, news: Phrase) -> Section {
    Section { news: vec![news], ..blank_section(tournament) }
}

/// Lets `show` and `export` in reply mean this season of this tournament.
pub(super) fn question_about(tournament: &Tournament) -> Question {
    Question::Tournament { name: tournament.name.clone(), season: Some(tournament.season), is_invitation: false }
}

/// The format and the clock.
pub fn conditions(tournament: &Tournament) -> Phrase {
    let conditions = &tournament.conditions;
    let terms = Terms { private: false, ..conditions.terms.clone() };
    say!(
        tournament_conditions,
        format = conditions.format.name(),
        double = conditions.format == Format::RoundRobin { double: true },
        rounds = conditions.rounds(),
        terms = terms_in_words(tournament.kind, &terms, &conditions.options, !terms.unrated),
    )
}

pub fn how_it_begins(tournament: &Tournament, reader: Option<&Player>) -> Phrase {
    let (name, conditions) = (&tournament.name, &tournament.conditions);
    if tournament.state != State::Open {
        return say!(league_under_way, season = tournament.season);
    }
    let settings = reader.map(|reader| reader.settings.clone()).unwrap_or_default();
    let (begins, places) = (conditions.begins.map(|time| settings.local_time(time)), conditions.places);
    let who = tournament.organiser.as_ref().map(|organiser| &organiser.handle);
    say!(tournament_begins, name, begins, places, who, days = limits::OPEN_TOURNAMENT_LIFE.num_days())
}

/// Such as `round 2 of 4 in the tournament spring`.
pub(super) fn stage(tournament: &Tournament, round: u32) -> Phrase {
    let (name, format) = (&tournament.name, tournament.conditions.format);
    let in_bracket = tournament.seeds.len().next_power_of_two().ilog2();
    let rounds = if format == Format::Knockout { Some(in_bracket) } else { tournament.conditions.rounds() };
    say!(tournament_stage, name, format = format.name(), round, rounds, season = tournament.season)
}

pub(super) fn place(tournament: &Tournament, standings: &[Standing], seed: Seed) -> Option<Phrase> {
    let own = standings.iter().find(|row| row.player == seed)?;
    let rivals = || standings.iter().filter(|row| row.division == own.division);
    Some(say!(
        your_place,
        place = own.place,
        of = rivals().count(),
        is_shared = rivals().filter(|row| row.place == own.place).count() > 1,
        points = (tournament.conditions.format != Format::Knockout).then_some(own.points),
        division = tournament.is_league().then_some(own.division + 1),
    ))
}

/// Who won a season that is over.
pub(super) fn winners(tournament: &Tournament) -> Vec<&String> {
    tournament.champions().iter().map(|player| &player.handle).collect()
}
