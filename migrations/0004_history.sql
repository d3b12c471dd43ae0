-- When each move was made, when and why each game ended, and what it did to each seat's rating.
-- A null in a row from before this migration means that the fact was not kept.

ALTER TABLE actions ADD COLUMN made_at INTEGER;    -- for a move by mail, when that reached the mailbox

ALTER TABLE boards ADD COLUMN ended_at INTEGER;
ALTER TABLE boards ADD COLUMN end_cause TEXT;      -- rules, resigned, time, agreed, adjudicated, declined, expired or unproved
ALTER TABLE boards ADD COLUMN end_reason TEXT;     -- the rules' reason as JSON: a phrase, or the first release's English
ALTER TABLE boards ADD COLUMN end_seat INTEGER;    -- who resigned, ran out of time or declined

ALTER TABLE seats ADD COLUMN place INTEGER;        -- 0 is first; null while in play, and if cancelled
ALTER TABLE seats ADD COLUMN rating_before REAL;   -- these six are null if the game is unrated
ALTER TABLE seats ADD COLUMN deviation_before REAL;
ALTER TABLE seats ADD COLUMN volatility_before REAL;
ALTER TABLE seats ADD COLUMN rating_after REAL;
ALTER TABLE seats ADD COLUMN deviation_after REAL;
ALTER TABLE seats ADD COLUMN volatility_after REAL;

-- Nothing moves `changed_at` once a game is over. A damaged board must not stop the upgrade.
UPDATE boards SET ended_at = changed_at WHERE stage IN ('finished', 'cancelled');
UPDATE boards SET end_cause = table_state ->> '$.stage.ending.cause.kind',
                  end_reason = table_state -> '$.stage.ending.cause.reason',
                  end_seat = CAST(table_state ->> '$.stage.ending.cause.seat' AS INTEGER)
WHERE ended_at IS NOT NULL AND json_valid(table_state);

UPDATE seats SET place = CAST(table_state ->> format('$.stage.ending.places[%d]', abs(seat)) AS INTEGER)
FROM boards WHERE boards.id = board_id AND stage = 'finished' AND json_valid(table_state);

-- The only action whose time is known is one that ended its game.
UPDATE actions SET made_at = ended_at FROM boards
WHERE boards.id = board_id AND end_cause IN ('rules', 'resigned', 'time')
AND sequence = (SELECT max(sequence) FROM actions AS others WHERE others.board_id = boards.id);

-- A player's first rated game began at the starting rating, and their latest ended at the present one.
CREATE TEMP TABLE rated AS
SELECT board_id, seat, player_id, game,
       count(*) OVER (PARTITION BY player_id, game ORDER BY ended_at) = 1 AS is_first,
       count(*) OVER (PARTITION BY player_id, game ORDER BY ended_at DESC) = 1 AS is_latest
FROM seats JOIN boards ON boards.id = board_id JOIN standings USING (player_id, game)
WHERE stage = 'finished' AND NOT EXISTS (
    SELECT 1 FROM seats AS others JOIN players ON players.id = others.player_id
    WHERE others.board_id = boards.id AND bot IS NOT NULL);

UPDATE seats SET rating_before = 1500, deviation_before = 350, volatility_before = 0.06
WHERE (board_id, seat) IN (SELECT board_id, seat FROM rated WHERE is_first);

UPDATE seats SET rating_after = rating, deviation_after = deviation, volatility_after = volatility
FROM rated JOIN standings USING (player_id, game)
WHERE is_latest AND seats.board_id = rated.board_id AND seats.seat = rated.seat;

DROP TABLE rated;
