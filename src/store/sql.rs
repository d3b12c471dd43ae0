//! Shorthand for queries, and how our own types are stored. Every value is bound, never spliced in.
//!
//! A call to sqlx goes to another thread and back, which costs more than a simple statement does. So writes that belong
//! together share one call, and its parameters.
//!
//! SQLite plans a query anew for each value of a bare parameter that it compares with part of a key or takes as a
//! limit. The queries that every move runs avoid that with `$1 + 0`.

use serde::{Serialize, de::DeserializeOwned};
use sqlx::{Database, Decode, Encode, Sqlite, Type, encode::IsNull, error::BoxDynError};

use crate::domain::{
    address::Address,
    delivery::Fate,
    ids::{BoardId, LetterId, MailId, PlayerId, ReviewId, TournamentId, Version},
    key::Key,
    notice::NoticeKind,
    time::{ClubTime, WallTime},
    tournament::{State, Status},
};

/// Runs statements, and gives the number of rows that they changed.
macro_rules! run {
    ($db:expr, $sql:expr $(, $value:expr)* $(,)?) => {
        $db.execute(sqlx::query($sql)$(.bind($value))*).await?.rows_affected()
    };
}

/// As [`run`], giving the id of the last row inserted. A row that extends another has the same id.
macro_rules! insert {
    ($db:expr, $sql:expr $(, $value:expr)* $(,)?) => {
        $db.execute(sqlx::query($sql)$(.bind($value))*).await?.last_insert_rowid()
    };
}

/// Fetches tuples or `FromRow` structs, with `fetch_one`, `fetch_optional` or `fetch_all`.
macro_rules! rows {
    ($fetch:ident, $db:expr, $sql:expr $(, $value:expr)* $(,)?) => {{
        let sql = sqlx::SqlSafeStr::into_sql_str($sql);
        let connection = $db.connection_for(sql.as_str()).await?;
        sqlx::query_as(sql)$(.bind($value))*.$fetch(connection).await?
    }};
}

/// As [`rows`], for a single column.
macro_rules! values {
    ($fetch:ident, $db:expr, $sql:expr $(, $value:expr)* $(,)?) => {{
        let sql = sqlx::SqlSafeStr::into_sql_str($sql);
        let connection = $db.connection_for(sql.as_str()).await?;
        sqlx::query_scalar(sql)$(.bind($value))*.$fetch(connection).await?
    }};
}

macro_rules! stored_as {
    ($own:ty, $column:ty, $encode:expr, $decode:expr) => {
        impl Type<Sqlite> for $own {
            fn type_info() -> <Sqlite as Database>::TypeInfo {
                <$column as Type<Sqlite>>::type_info()
            }
        }

        impl Encode<'_, Sqlite> for $own {
            fn encode_by_ref(&self, buffer: &mut <Sqlite as Database>::ArgumentBuffer) -> Result<IsNull, BoxDynError> {
                <$column as Encode<Sqlite>>::encode($encode(self), buffer)
            }
        }

        impl Decode<'_, Sqlite> for $own {
            fn decode(value: <Sqlite as Database>::ValueRef<'_>) -> Result<Self, BoxDynError> {
                $decode(<$column as Decode<Sqlite>>::decode(value)?)
                    .ok_or(concat!("not a stored ", stringify!($own)).into())
            }
        }
    };
}

macro_rules! stored_as_integers {
    ($($own:ident),*) => {
        $(stored_as!($own, i64, |value: &$own| value.0, |integer| Some($own(integer)));)*
    };
}

stored_as_integers!(WallTime, ClubTime, BoardId, LetterId, MailId, PlayerId, ReviewId, TournamentId, Version);
stored_as!(Address, String, Address::to_string, |text: String| text.parse().ok());
stored_as!(Key, String, |key: &Key| key.expose().to_owned(), |text: String| Key::parse(&text));
stored_as!(Fate, Option<String>, variant_name, |name: Option<String>| variant_named(name?));
stored_as!(NoticeKind, Option<String>, variant_name, |name: Option<String>| variant_named(name?));
stored_as!(State, Option<String>, variant_name, |name: Option<String>| variant_named(name?));
stored_as!(Status, Option<String>, variant_name, |name: Option<String>| variant_named(name?));

/// An enum is stored under the name that it has in JSON.
fn variant_name(variant: &impl Serialize) -> Option<String> {
    serde_json::to_value(variant).ok()?.as_str().map(String::from)
}

fn variant_named<T: DeserializeOwned>(name: String) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}
