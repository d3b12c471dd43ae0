-- The review of a finished game, whole or under way. Reopening the game deletes it.
CREATE TABLE reviews (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,  -- in order of asking, and never used again
    board_id INTEGER NOT NULL UNIQUE REFERENCES boards ON DELETE CASCADE,
    review   TEXT    NOT NULL,                   -- JSON
    is_done  INTEGER NOT NULL
) STRICT;
CREATE INDEX reviews_under_way ON reviews (id) WHERE NOT is_done;

-- Who waits for one.
CREATE TABLE review_readers (
    review_id INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (review_id, player_id)
) STRICT, WITHOUT ROWID;
