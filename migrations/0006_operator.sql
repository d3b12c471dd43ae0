-- What the server must remember to notice an operator's accidents, and to get over them.

ALTER TABLE server ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;   -- the operator holds all clocks
ALTER TABLE server ADD COLUMN restored_at INTEGER;
ALTER TABLE server ADD COLUMN address TEXT;                        -- the one that players have been told to write to
ALTER TABLE server ADD COLUMN old_before INTEGER;                  -- set when the address changes; earlier mail is left alone
ALTER TABLE server ADD COLUMN mailbox TEXT;                        -- the one whose old mail has been fingerprinted
ALTER TABLE server ADD COLUMN new_club INTEGER NOT NULL DEFAULT 0; -- the operator means to start afresh on a used mailbox
