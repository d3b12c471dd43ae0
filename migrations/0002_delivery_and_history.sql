-- Adds what became of each letter, the limits on mail, each game's history and the operator's state, and fills them in
-- from what release 0.1.0 stored.

-- LETTERS
-- What became of each letter, also after the relay has taken it.

-- Its X-Turnpost-Event. Null for a letter that was sent before this column existed.
ALTER TABLE letters ADD COLUMN event TEXT;
-- It is a turn mail, or a digest that stands in for one.
ALTER TABLE letters ADD COLUMN asks_move INTEGER NOT NULL DEFAULT 0;
ALTER TABLE letters ADD COLUMN fate TEXT NOT NULL DEFAULT 'sent'
    CHECK (fate IN ('queued', 'sent', 'deferred', 'refused', 'bounced', 'no_mailbox', 'dropped'));

ALTER TABLE outbox ADD COLUMN smtp_code INTEGER;    -- of the last failure, if it had one
ALTER TABLE outbox ADD COLUMN bounces INTEGER NOT NULL DEFAULT 0;

-- What it takes to send a letter again, for as long as a bounce is to be expected.
CREATE TABLE sent_letters (
    letter_id INTEGER PRIMARY KEY REFERENCES letters ON DELETE CASCADE,
    priority  INTEGER NOT NULL,
    notice    TEXT    NOT NULL,
    queued_at INTEGER NOT NULL,             -- club
    sent_at   INTEGER NOT NULL,             -- club
    bounces   INTEGER NOT NULL
) STRICT;
CREATE INDEX sent_letters_age ON sent_letters (sent_at);

-- Whom a quarantined mail is proved to be from. Its `sender` may be forged.
ALTER TABLE inbox ADD COLUMN holds_flag_of INTEGER REFERENCES players;
CREATE INDEX inbox_holds ON inbox (holds_flag_of) WHERE holds_flag_of IS NOT NULL;

UPDATE outbox SET smtp_code = CAST(substr(failure, 1, 3) AS INTEGER) WHERE failure GLOB '[45][0-9][0-9]*';

UPDATE letters SET
    event = (SELECT value ->> 'event' FROM json_each(iif(json_valid(notice), notice, '{}'), '$.sections')
             ORDER BY instr('info chat reminder refusal receipt turn invitation game-over confirm', value ->> 'event') DESC
             LIMIT 1),
    fate = CASE
        WHEN failure IS NULL OR failure LIKE 'it could not be worded%' THEN 'queued'
        WHEN smtp_code >= 500 AND due IS NULL AND outbox.address IN (SELECT address FROM muted WHERE reason = 'bounced')
            THEN 'no_mailbox'
        WHEN smtp_code >= 500 THEN 'refused'
        ELSE 'deferred'
    END
FROM outbox WHERE letter_id = letters.id;

UPDATE letters SET asks_move = 1 WHERE event = 'turn';

-- A letter that waits after a failure was owed its whole wait on leaving. That is now settled at the first failure, so
-- these count as untried once more.
UPDATE letters SET fate = 'queued'
WHERE event = 'turn' AND id IN (SELECT letter_id FROM outbox WHERE due IS NOT NULL);

-- Nothing says whether these were proved, and their senders were told that they are safe.
UPDATE inbox SET holds_flag_of = (SELECT player_id FROM addresses WHERE address = sender) WHERE state = 'quarantined';

-- LIMITS

-- Mail that a limit dropped, by what it held. The mark stays while the operator has it retried.
ALTER TABLE inbox ADD COLUMN over_limit TEXT CHECK (over_limit IN ('command', 'chatter'));
-- The operator has put it back in the queue.
ALTER TABLE inbox ADD COLUMN retried INTEGER NOT NULL DEFAULT 0;
CREATE INDEX inbox_ignored ON inbox (over_limit, id) WHERE state = 'ignored';

-- The first release kept both facts in the reason, and did not note whether a mail held a command.
UPDATE inbox SET over_limit = 'chatter' WHERE state = 'ignored' AND reason = 'over a limit on mail that advances nothing';
UPDATE inbox SET retried = 1 WHERE state = 'pending' AND reason IS NOT NULL;

-- The note which explains, once, that receipts are left out on busy days.
ALTER TABLE players ADD COLUMN receipts_note TEXT CHECK (receipts_note IN ('owed', 'given'));

-- HISTORY
-- When each move was made, when and why each game ended, and what it did to each seat's rating.
-- A null in a row from before this migration means that the fact was not kept.

ALTER TABLE actions ADD COLUMN made_at INTEGER;    -- for a move by mail, when that reached the mailbox

-- What the server worked out on a move, such as the dead stones that it proposed after a second pass in Go.
ALTER TABLE actions ADD COLUMN note TEXT;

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

-- HELD CLOCKS
-- A board's clock stands still while a mail that may hold its move is in quarantine. This follows from `table_state`.

ALTER TABLE boards ADD COLUMN clock_held INTEGER NOT NULL DEFAULT 0;
UPDATE boards SET clock_held = 1 WHERE iif(json_valid(table_state), table_state ->> 'clock_held', 0);

-- THE OPERATOR
-- What the server must remember to notice an operator's accidents, and to get over them.

ALTER TABLE server ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;   -- the operator holds all clocks
ALTER TABLE server ADD COLUMN restored_at INTEGER;
ALTER TABLE server ADD COLUMN address TEXT;                        -- the one that players have been told to write to
ALTER TABLE server ADD COLUMN old_before INTEGER;                  -- set when the address changes; earlier mail is left alone
ALTER TABLE server ADD COLUMN mailbox TEXT;                        -- the one whose old mail has been fingerprinted
ALTER TABLE server ADD COLUMN new_club INTEGER NOT NULL DEFAULT 0; -- the operator means to start afresh on a used mailbox
