//! Which outside engines there are to play, and at what.

use anyhow::Result;

use super::transaction::Club;
use crate::{
    config::Engine,
    domain::player::Player,
    rules::{Kind, Options},
    text::phrase::{Phrase, say},
};

impl Club<'_> {
    /// Why this player cannot begin such a game, if it is an engine that cannot.
    pub fn engine_objection(&self, player: &Player, kind: &Kind, options: &Options) -> Option<Phrase> {
        let (who, title) = (player.engine()?, kind.about.title);
        match self.config.engines.iter().find(|engine| engine.name == who) {
            None => Some(say!(engine_is_gone, who)),
            Some(engine) if !engine.knows(kind) => Some(say!(engine_other_game, who, title, titles = titles(engine))),
            Some(engine) => {
                engine.unplayable_option(kind, options).map(|option| say!(engine_other_option, who, title, option))
            }
        }
    }

    /// A sentence about each engine, or each that plays one game.
    pub(super) async fn engines_on_offer(&mut self, only: Option<&'static Kind>) -> Result<Vec<Phrase>> {
        let mut sentences = Vec::new();
        for engine in &self.config.engines {
            let example = only.or_else(|| engine.games().next()).filter(|kind| engine.knows(kind));
            if let Some(kind) = example
                && self.db.player_called(&engine.name).await?.is_some_and(|player| player.engine().is_some())
            {
                sentences.push(say!(
                    engine_on_offer,
                    who = engine.name,
                    titles = titles(engine),
                    game = kind.about.name
                ));
            }
        }
        Ok(sentences)
    }
}

fn titles(engine: &Engine) -> Vec<&'static str> {
    engine.games().map(|kind| kind.about.title).collect()
}
