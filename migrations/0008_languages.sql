-- A stranger has no settings, so their reply is read and answered in the language of the letter that it answers.
-- NULL is the club's own language. A player's choice is in `players.settings`.
ALTER TABLE letters ADD COLUMN language TEXT;
