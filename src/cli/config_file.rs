//! The `--config` flag.

use std::path::PathBuf;

use anyhow::Result;

use super::languages;
use crate::config::Config;

#[derive(clap::Args)]
pub struct ConfigFile {
    /// The configuration file
    #[arg(long, value_name = "FILE", env = "TURNPOST_CONFIG", default_value = "turnpost.toml", global = true)]
    pub(super) config: PathBuf,
}

impl ConfigFile {
    pub(super) fn load(&self) -> Result<Config> {
        Ok(Config::load(&self.config)?)
    }

    /// For a command that words mail, which a faulty template stops.
    pub(super) fn load_with_languages(&self) -> Result<Config> {
        let config = self.load()?;
        languages::require_sound(config.languages)?;
        Ok(config)
    }
}
