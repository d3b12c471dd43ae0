//! A tournament's games in one file, and its table in another.

use anyhow::Context;

use super::notices::{question_about, section_about};
use crate::{
    club::{
        queries::{Queries, record_header},
        refusal::{Refusable, Refusal, refuse},
    },
    domain::notice::{File, Section},
    record,
    text::phrase::say,
};

/// More are slow to replay and large to send, so a forged mail must not be able to ask for them.
const GAMES_WITHOUT_PROOF: usize = 66;

impl Queries<'_, '_> {
    pub async fn export_tournament(&mut self, name: &str, season: Option<u32>, is_proved: bool) -> Refusable {
        if self.club.drafts.answer.sections.iter().any(|section| section.file.is_some()) {
            return refuse(say!(answer_too_long));
        }
        let tournament = self.tournament_in(name, season).await?;
        if tournament.games.len() > GAMES_WITHOUT_PROOF && !is_proved {
            let why = say!(export_needs_reply, name, count = tournament.games.len());
            return Err(Refusal { question: Some(question_about(&tournament)), ..Refusal::new(why) }.into());
        }
        let stem = tournament.league_season().map_or_else(|| name.into(), |season| format!("{name}-{season}"));
        let mut records = Vec::new();
        for each in &tournament.games {
            let Some(board) = self.club.db.board_if_sound(each.board).await? else { continue };
            let header = record_header(self.club.db, self.club.config, &board).await?;
            records.push(record::export(&board.observe(self.reader.and_then(|me| board.seat_of(me.id))), &header));
        }
        let Some(&record::Record { extension, mime, .. }) = records.first() else {
            return refuse(say!(nothing_to_export, name));
        };
        let text = records.iter().map(|record| record.text.as_str()).collect::<Vec<_>>().join("\n");
        let games = File { name: format!("{stem}.{extension}"), mime: mime.into(), text };
        let text = tournament.competition().csv().context("the table cannot be written")?;
        let table = File { name: format!("{stem}.csv"), mime: "text/csv; charset=utf-8".into(), text };

        let news = say!(tournament_exported, count = records.len(), games = games.name, table = table.name);
        let answer = &mut self.club.drafts.answer;
        answer
            .add(Section { file: Some(games), ..section_about(&tournament, news) }, Some(question_about(&tournament)));
        answer.add(Section { file: Some(table), ..Section::default() }, None);
        Ok(())
    }
}
