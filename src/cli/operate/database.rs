//! An operator who names the wrong file must not get a new, empty club.

use anyhow::{Result, ensure};

use crate::{config::Config, store::Store};

pub fn has_database(config: &Config) -> bool {
    Store::exists(&config.database)
}

pub fn require_database(config: &Config) -> Result<()> {
    let database = config.database.display();
    ensure!(
        has_database(config),
        "there is no database at {database}; `turnpost serve` makes it, or correct `database` in the configuration"
    );
    Ok(())
}
