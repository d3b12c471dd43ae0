-- The number of a game's first board, where it is not the usual one.
CREATE TABLE first_numbers (
    game   TEXT    PRIMARY KEY,
    number INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- `draughts 101` has meant checkers board 101, so no board of the new game may take that name.
INSERT INTO first_numbers SELECT 'draughts', max(number) + 1 FROM boards WHERE game = 'checkers' GROUP BY game;
