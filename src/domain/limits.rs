//! The fixed limits. `docs/players.md` states them, and a test keeps it true.

use chrono::TimeDelta;

pub const COMMANDS_PER_MAIL: usize = 30;
pub const WORDS_PER_COMMAND: usize = 100;
pub const COMMENT_CHARACTERS: usize = 4_000;
/// Someone who never asked for our mail gets no more of a stranger's words than this.
pub const GREETING_CHARACTERS: usize = 200;
pub const BOARDS_SHOWN_PER_MAIL: usize = 10;
pub const GAMES_PER_LIST: usize = 4;
pub const HELP_PAGES_PER_MAIL: usize = 3;
pub const ROWS_PER_MAIL: usize = 130;
pub const ROWS_PER_TABLE: usize = 30;

pub const OPEN_BOARDS: usize = 100;
/// A tournament's round can take a player past `OPEN_BOARDS`, so whatever must miss no board asks for this many.
pub const EVERY_BOARD: usize = u16::MAX as usize;
pub const PLANS_PER_BOARD: usize = 20;
pub const MOVES_PER_PLAN: usize = 20;
pub const SEEKS: usize = 10;
pub const ADDRESSES: usize = 5;
pub const WATCHERS_PER_BOARD: usize = 50;
pub const MESSAGE_RECIPIENTS: usize = 10;
pub const BROADCASTS_PER_DAY: u32 = 2;
pub const WRONG_PASSWORDS_PER_HOUR: u32 = 10;
pub const VACATION_DAYS_PER_YEAR: u32 = 45;
/// Those that have to be worked out. One that is stored is free.
pub const REVIEWS_PER_DAY: u32 = 5;
pub const MOVES_PER_REVIEW: usize = 1_000;

/// Open or under way. `docs/tournaments.md` states these six.
pub const TOURNAMENTS_PER_ORGANISER: usize = 3;
pub const TOURNAMENTS_PER_PLAYER: usize = 20;
pub const TOURNAMENTS_PER_DAY: u32 = 10;
pub const TOURNAMENT_NAME_CHARACTERS: usize = 30;
pub const GUESTS_PER_MAIL: usize = 256;
/// What an organiser writes to all the entrants.
pub const CIRCULARS_PER_DAY: u32 = 5;

pub const QUESTION_LIFE: TimeDelta = TimeDelta::days(7);
pub const INVITATION_LIFE: TimeDelta = TimeDelta::days(14);
/// How long one player's clock on one board may stand still, in all, for turn mails that do not arrive.
pub const UNDELIVERED_PER_BOARD: TimeDelta = TimeDelta::days(14);
pub const SEEK_LIFE: TimeDelta = TimeDelta::days(30);
/// How long a key proves commands beyond its own board.
pub const KEY_LIFE: TimeDelta = TimeDelta::days(30);
/// How long a tournament without `-begins` waits to be started.
pub const OPEN_TOURNAMENT_LIFE: TimeDelta = TimeDelta::days(60);
/// How far off `-begins` may be.
pub const TOURNAMENT_NOTICE: TimeDelta = TimeDelta::days(365);
