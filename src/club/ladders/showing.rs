//! A ladder as one reader sees it: where they stand, and whom they may challenge.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::{require_ladder, section_about};
use crate::{
    club::{
        drafts::Purpose,
        refusal::{Refusable, refuse},
        transaction::Club,
    },
    domain::{
        ladder::{self, Climber, Place, Rung},
        limits,
        notice::Section,
        player::Player,
        question::Question,
    },
    rules::Kind,
    text::phrase::{Phrase, say},
};

const PAGE: u32 = limits::ROWS_PER_TABLE as u32;

fn question_about(kind: &Kind) -> Question {
    Question::Ladder { game: kind.about.name.into() }
}

impl Club<'_> {
    /// With `from`, one page from that place on.
    pub async fn show_ladder(&mut self, kind: &Kind, reader: Option<&Player>, from: Option<Place>) -> Refusable {
        require_ladder(kind)?;
        let size = self.db.ladder_size(kind).await?;
        if from.is_some_and(|from| from == 0 || from > size.max(1)) {
            return refuse(say!(ladder_lacks_place, title = kind.about.title, game = kind.about.name, size));
        }
        let section = self.ladder_section(kind, reader, from).await?;
        self.drafts.answer.add(section, Some(question_about(kind)));
        Ok(())
    }

    pub(super) async fn send_ladder(&mut self, player: &Player, kind: &Kind, news: Phrase) -> Result<()> {
        let mut section = self.ladder_section(kind, Some(player), None).await?;
        section.news.insert(0, news);
        self.drafts.tell(player, section, Some(question_about(kind)), Purpose::News);
        Ok(())
    }

    async fn ladder_section(&mut self, kind: &Kind, reader: Option<&Player>, from: Option<Place>) -> Result<Section> {
        let (title, game, size) = (kind.about.title, kind.about.name, self.db.ladder_size(kind).await?);
        let me = match reader {
            Some(reader) => self.db.climber(kind, reader.id, self.now).await?,
            None => None,
        };
        let mut rungs: Vec<Rung> = Vec::new();
        for places in parts_to_show(size, me.as_ref().map(|me| me.place), from) {
            let unshown = rungs.last().map_or(1, |rung| rung.place + 1).max(*places.start());
            rungs.extend(self.db.rungs(kind, unshown..=*places.end()).await?);
        }

        let mut section = section_about(kind, vec![say!(ladder_size, title, size)]);
        section.set_table(say!(ladder_heading), rows(&rungs, me.as_ref(), reader));
        match &me {
            Some(me) => advise(&mut section, game, me, &rungs),
            None => {
                section.next.push(say!(how_to_join_ladder, game));
                section.choices.push(format!("{game} ladder join"));
            }
        }
        let shown_from_first = (from.unwrap_or(1)..).zip(&rungs).take_while(|(place, rung)| *place == rung.place);
        let next = shown_from_first.last().map(|(place, _)| place + 1).filter(|&next| next <= size);
        section.next.extend(next.map(|next| say!(ladder_goes_on, game, next)));
        Ok(section)
    }
}

/// Of a long ladder, someone who is on it sees the top, the far end of their reach, and their neighbours.
fn parts_to_show(size: u32, own_place: Option<Place>, from: Option<Place>) -> Vec<RangeInclusive<Place>> {
    match (own_place, from) {
        (Some(own), None) if size > PAGE => {
            let highest = *ladder::reach(own).start();
            vec![1..=10, highest..=highest + 4, own.saturating_sub(10)..=own + 3]
        }
        _ => {
            let first = from.unwrap_or(1);
            vec![first..=first + PAGE - 1]
        }
    }
}

fn rows(rungs: &[Rung], me: Option<&Climber>, reader: Option<&Player>) -> Vec<Phrase> {
    let zone = reader.map_or("UTC", |reader| &reader.settings.timezone);
    let mut rows = Vec::new();
    let mut next_place = rungs.first().map_or(1, |rung| rung.place);
    for rung in rungs {
        rows.extend((rung.place > next_place).then(|| say!(ladder_gap)));
        next_place = rung.place + 1;
        let obstacle = me.and_then(|me| me.obstacle(rung));
        let is_open = obstacle.is_none() && me.is_some_and(|me| me.challenges_left() > 0);
        let Rung { place, handle, rating, .. } = rung;
        rows.push(say!(ladder_row, place, handle, rating, obstacle, is_open, zone));
    }
    rows
}

fn advise(section: &mut Section, game: &str, me: &Climber, shown: &[Rung]) {
    let (reach, left) = (ladder::reach(me.place), me.challenges_left());
    section.news.push(say!(ladder_own_place, place = me.place, highest = reach.start(), lowest = reach.end(), left));
    let open = shown.iter().filter(|rung| me.obstacle(rung).is_none()).take(left);
    section.choices = open.map(|rung| format!("{game} ladder challenge {}", rung.handle)).collect();
    section.next.extend(section.choices.first().map(|example| say!(how_to_challenge_on_ladder, example)));
}
