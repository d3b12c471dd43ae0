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
