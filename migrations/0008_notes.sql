-- What the server worked out on a move, such as the dead stones that it proposed after a second pass in Go.
ALTER TABLE actions ADD COLUMN note TEXT;
