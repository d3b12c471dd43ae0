-- LADDERS
-- A ladder is cut into sections, so that a change of place renumbers one section and not everyone below it.
-- A player's place is their section's `above` plus their `step`.

CREATE TABLE ladder_sections (
    id    INTEGER PRIMARY KEY,
    game  TEXT    NOT NULL,
    above INTEGER NOT NULL,                 -- how many players stand in higher sections
    size  INTEGER NOT NULL
) STRICT;
CREATE INDEX ladder_sections_order ON ladder_sections (game, above);

CREATE TABLE rungs (
    player_id  INTEGER NOT NULL REFERENCES players,
    game       TEXT    NOT NULL,
    section_id INTEGER NOT NULL REFERENCES ladder_sections,
    step       INTEGER NOT NULL,            -- from 1
    PRIMARY KEY (player_id, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX rungs_order ON rungs (section_id, step);

CREATE TABLE ladder_games (
    board_id        INTEGER PRIMARY KEY REFERENCES boards,
    game            TEXT    NOT NULL,
    challenger      INTEGER NOT NULL REFERENCES players,
    defender        INTEGER NOT NULL REFERENCES players,
    challenger_left INTEGER,                -- the place from which they left the ladder during the game
    defender_left   INTEGER,
    rests_until     INTEGER,                -- when the two may meet again; null while in play
    -- What the result changed, so that reopening the game can take it back.
    climbed_from    INTEGER,                -- the challenger's place before a win
    dropped_from    INTEGER                 -- the place of whoever lost on time
) STRICT;
CREATE INDEX ladder_games_challenger ON ladder_games (challenger, game, rests_until);
CREATE INDEX ladder_games_defender ON ladder_games (defender, game, rests_until);

-- SCHEDULES
-- Tournaments that the server opens again and again, as NAME-1, NAME-2 and so on.

CREATE TABLE schedules (
    name    TEXT    PRIMARY KEY,
    game    TEXT    NOT NULL,
    options TEXT    NOT NULL,               -- as an organiser would type them
    every   TEXT    NOT NULL,
    anchor  INTEGER NOT NULL,               -- each opening is a whole number of intervals after this
    edition INTEGER NOT NULL,               -- the number of the latest
    due     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
