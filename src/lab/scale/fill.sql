-- Copies the ten boards that were really played, with all that they left behind, up to the size in `wanted`.
-- Every player gets twenty boards, of which two are in play. `stride` leaves room for a board's letters.

CREATE TEMP VIEW new_players AS
WITH RECURSIVE each (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM each, wanted WHERE n + 1 < players)
SELECT 100 + n AS id FROM each;

INSERT INTO players (id, handle, proved, settings)
SELECT id, 'player' || id, 1, (SELECT settings FROM players WHERE id = 6) FROM new_players;
INSERT INTO addresses SELECT 'player' || id || '@example.org', id, 0 FROM new_players;
INSERT INTO standings
SELECT 'ataxx', id, 1500 + random() % 400, 80, 0.06, won, 0, 18 - won FROM (SELECT id, id * 7919 % 19 AS won FROM new_players);

CREATE TEMP TABLE copies AS
WITH RECURSIVE each (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM each, wanted WHERE n + 1 < players * 10)
SELECT 11 + n AS id, 1 + (n + n / players) % 10 AS model,
       100 + n % players AS first, 100 + (n + 1 + n / players * 10) % players AS second
FROM each, wanted;

CREATE TEMP TABLE model_letters AS
SELECT letters.*, seat, row_number() OVER (PARTITION BY board_id ORDER BY id DESC) AS age, open
FROM letters JOIN seats USING (board_id, player_id) ORDER BY id;
CREATE INDEX temp.model_letters_board ON model_letters (board_id);

INSERT INTO boards (id, game, number, rules_version, options, version, table_state, stage, private, due, created_at, changed_at,
                    ended_at, end_cause)
SELECT copies.id, game, 100 + copies.id, rules_version, options, version, table_state, stage, private,
       due + abs(random() % 3600000), created_at, changed_at - abs(random() % 3600000), ended_at, end_cause
FROM copies CROSS JOIN boards ON boards.id = model;

INSERT INTO seats (board_id, seat, player_id, open, place, rating_before, deviation_before, volatility_before,
                   rating_after, deviation_after, volatility_after)
SELECT id, seat, iif(seat, second, first), open, place, rating_before, deviation_before, volatility_before,
       rating_after, deviation_after, volatility_after
FROM copies CROSS JOIN seats ON board_id = model;

INSERT INTO actions (board_id, sequence, kind, detail, purses, note, made_at)
SELECT id, sequence, kind, detail, purses, note, made_at FROM copies CROSS JOIN actions ON board_id = model;

-- Keys are spread over their whole alphabet. Only recent letters still have their words.
INSERT INTO letters (id, key, address, player_id, board_id, positions, text, created_at)
SELECT (copies.id + 1) * stride - age,
       'tp' || substr(alphabet, 1 + (random() & 31), 1) || substr(alphabet, 1 + (random() & 31), 1)
            || substr(alphabet, 1 + (random() & 31), 1) || substr(alphabet, 1 + (random() & 31), 1)
            || replace(replace(replace(replace(lower(hex(randomblob(10))), '0', 'w'), '1', 'x'), '8', 'y'), '9', 'z'),
       'player' || iif(seat, second, first) || '@example.org', iif(seat, second, first), copies.id,
       '[[' || copies.id || substr(positions, instr(positions, ',')), iif(open AND age <= 4, text, NULL), created_at
FROM wanted CROSS JOIN (SELECT 'abcdefghijklmnopqrstuvwxyz234567' AS alphabet)
CROSS JOIN copies CROSS JOIN model_letters ON board_id = model;

-- A mail came in for every two letters.
INSERT INTO fingerprints SELECT randomblob(16) FROM copies CROSS JOIN model_letters ON board_id = model WHERE age % 2;

INSERT INTO inbox (arrived_at, size, state, sender, reason)
SELECT created_at, 1500, 'handled', address, 'carried out' FROM letters WHERE text IS NOT NULL AND id % 2;
