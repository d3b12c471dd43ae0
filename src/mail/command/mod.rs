//! From typed lines to typed commands. No I/O, and no guessing.

mod act;
mod adjourned;
mod agreement;
mod attempts;
mod body;
mod competition_replies;
mod conditions;
mod context;
mod denial;
pub mod echo;
mod game_forms;
mod general_forms;
mod guest_list;
mod hint;
#[cfg(test)]
mod intent_tests;
mod joining;
mod ladder_forms;
mod line;
mod mentions;
mod notes;
mod order;
pub mod own_pieces;
pub mod own_words;
mod plain_words;
mod request;
mod second_thoughts;
mod secrecy;
mod spaced_options;
mod spelling;
mod subject;
mod telltales;
#[cfg(test)]
mod tests;
mod tournament_forms;
mod words;

pub use adjourned::Challenger;
pub use attempts::safe_to_repeat;
pub use context::{Asked, Context, Occasion, Turn};
pub use hint::Hint;
pub use line::{possible_handles, read_line};
pub use order::{Act, BoardName, Command, LadderChange, Login, Misread, Order, Password, TournamentAct};
pub use plain_words::{GENTLE_BOT, needs_spoken_style};
pub use request::Request;
pub use secrecy::mail_may_hold_password;
pub use spelling::{MOST_SLIPS, respelt};
pub use subject::board_in_subject;
pub use tournament_forms::tournament_in;
pub use words::wrong_form;
