//! Faults that lie with the machine (a full disk, a busy or damaged file) and not with the work in hand.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Code {
    Locked,
    ReadOnly,
    CannotOpen,
    Damaged,
    Disk,
    Other,
}

pub(super) fn code_of(fault: &anyhow::Error) -> Option<Code> {
    match fault.downcast_ref()? {
        // https://sqlite.org/rescode.html
        sqlx::Error::Database(error) => match error.code()?.parse::<u32>().ok()? & 0xff {
            5 | 6 | 15 => Some(Code::Locked),
            7 => Some(Code::Other),
            8 => Some(Code::ReadOnly),
            10 | 13 => Some(Code::Disk),
            11 | 26 => Some(Code::Damaged),
            14 => Some(Code::CannotOpen),
            _ => None,
        },
        // Our own writers queue for one connection, which is waiting for the lock.
        sqlx::Error::PoolTimedOut => Some(Code::Locked),
        sqlx::Error::Io(_) => Some(Code::Disk),
        sqlx::Error::PoolClosed | sqlx::Error::WorkerCrashed => Some(Code::Other),
        _ => None,
    }
}

pub fn is_environmental(fault: &anyhow::Error) -> bool {
    code_of(fault).is_some()
}

pub fn is_damage(fault: &anyhow::Error) -> bool {
    code_of(fault) == Some(Code::Damaged)
}

/// A fault for the operator: the machine's get their cure.
pub fn explain(fault: &anyhow::Error) -> String {
    let cure = match code_of(fault) {
        None => return format!("{fault:#}"),
        Some(Code::Locked) => "another program keeps it locked, so close any `sqlite3` or other tool that has it open",
        Some(Code::ReadOnly | Code::CannotOpen) => "check its owner and mode, and that its disk is not read-only",
        Some(Code::Damaged) => "it is damaged, so see `turnpost verify` and `turnpost restore`",
        Some(Code::Disk) => "check its disk and the free space",
        Some(Code::Other) => "check the machine's memory, and restart the server",
    };
    let doing: String =
        fault.chain().take_while(|cause| !cause.is::<sqlx::Error>()).map(|each| format!("{each}: ")).collect();
    format!("{doing}the database says {}; {cure}", fault.root_cause())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use sqlx::{ConnectOptions, sqlite::SqliteConnectOptions};

    use crate::{domain::time::WallTime, store::Store};

    #[tokio::test]
    async fn a_locked_database_is_not_blamed_on_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("turnpost.db"), WallTime(0)).await.unwrap();
        let _held = store.write().await.unwrap();
        let impatient = SqliteConnectOptions::new().filename(store.path()).busy_timeout(Duration::ZERO);
        let fault = sqlx::query("BEGIN IMMEDIATE").execute(&mut impatient.connect().await.unwrap()).await.unwrap_err();
        let said = super::explain(&fault.into());
        assert!(said.contains("another program keeps it locked") && !said.contains("disk"), "{said}");
    }
}
