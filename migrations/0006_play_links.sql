-- The links to /play/TOKEN in letters. Tokens and browsers' secrets are looked up by their SHA-256.
CREATE TABLE play_links (
    token     BLOB    PRIMARY KEY,
    letter_id INTEGER NOT NULL REFERENCES letters ON DELETE CASCADE,
    board_id  INTEGER NOT NULL,
    version   INTEGER NOT NULL,
    browser   BLOB                          -- of the browser that used the link up, and may play on
) STRICT, WITHOUT ROWID;
CREATE INDEX play_links_letter ON play_links (letter_id);
