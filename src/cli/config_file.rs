//! The `--config` flag.

use std::path::PathBuf;

use anyhow::Result;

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
}
