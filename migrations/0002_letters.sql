-- What became of each letter, also after the relay has taken it.

-- Its X-Turnpost-Event. Null for a letter that was sent before this column existed.
ALTER TABLE letters ADD COLUMN event TEXT;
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

-- A letter that waits after a failure was owed its whole wait on leaving. That is now settled at the first failure, so
-- these count as untried once more.
UPDATE letters SET fate = 'queued'
WHERE event = 'turn' AND id IN (SELECT letter_id FROM outbox WHERE due IS NOT NULL);

-- Nothing says whether these were proved, and their senders were told that they are safe.
UPDATE inbox SET holds_flag_of = (SELECT player_id FROM addresses WHERE address = sender) WHERE state = 'quarantined';
