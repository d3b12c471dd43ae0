-- Tournaments. Pairings and standings are worked out from these rows each time, and are not stored.

CREATE TABLE tournaments (
    id           INTEGER PRIMARY KEY,
    name         TEXT    NOT NULL UNIQUE,
    game         TEXT    NOT NULL,
    organiser_id INTEGER REFERENCES players,    -- null if the operator opened it
    conditions   TEXT    NOT NULL,
    state        TEXT    NOT NULL CHECK (state IN ('open', 'playing', 'finished', 'cancelled')),
    season       INTEGER NOT NULL,              -- from 1; only a league has more than one
    created_at   INTEGER NOT NULL,
    -- The rest follow from the above, and are here to be indexed.
    private      INTEGER NOT NULL,
    due          INTEGER
) STRICT;
CREATE INDEX tournaments_state ON tournaments (state);
CREATE INDEX tournaments_due ON tournaments (due) WHERE due IS NOT NULL;
CREATE INDEX tournaments_organiser ON tournaments (organiser_id, state);

-- Everyone who was invited or has joined.
CREATE TABLE tournament_entries (
    id            INTEGER PRIMARY KEY,          -- the order of their latest change of status
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    player_id     INTEGER NOT NULL REFERENCES players,
    status        TEXT    NOT NULL CHECK (status IN ('invited', 'joined', 'left', 'removed')),
    UNIQUE (tournament_id, player_id)
) STRICT;
CREATE INDEX tournament_entries_player ON tournament_entries (player_id, status);

-- Those who began a season.
CREATE TABLE tournament_seeds (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    season        INTEGER NOT NULL,
    seed          INTEGER NOT NULL,             -- 0 is the top
    player_id     INTEGER NOT NULL REFERENCES players,
    division      INTEGER NOT NULL,             -- 0 is the top
    withdrawn     INTEGER NOT NULL,
    has_moved     INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, season, seed)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournament_games (
    board_id      INTEGER PRIMARY KEY REFERENCES boards,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    season        INTEGER NOT NULL,
    round         INTEGER NOT NULL,
    first_seed    INTEGER NOT NULL,
    second_seed   INTEGER NOT NULL,
    outcome       TEXT                          -- null while it is under way
) STRICT;
CREATE INDEX tournament_games_season ON tournament_games (tournament_id, season);

CREATE TABLE tournament_byes (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    season        INTEGER NOT NULL,
    round         INTEGER NOT NULL,
    seed          INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, season, round, seed)
) STRICT, WITHOUT ROWID;

-- Who won each season. Players who are level on everything have one each.
CREATE TABLE titles (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    season        INTEGER NOT NULL,
    player_id     INTEGER NOT NULL REFERENCES players,
    game          TEXT    NOT NULL,             -- the tournament's, here to be indexed
    UNIQUE (tournament_id, season, player_id)
) STRICT;
CREATE INDEX titles_game ON titles (game);
CREATE INDEX titles_player ON titles (player_id);

-- Those whom the operator allows more invitations than the configuration does.
CREATE TABLE trusted_organisers (
    player_id           INTEGER PRIMARY KEY REFERENCES players,
    invitations_per_day INTEGER NOT NULL
) STRICT;
