//! From typed lines to typed commands. No I/O, and no guessing.

mod act;
mod agreement;
mod attempts;
mod body;
mod context;
mod game_forms;
mod general_forms;
#[cfg(test)]
mod intent_tests;
mod joining;
mod line;
mod mentions;
mod notes;
mod order;
mod request;
mod second_thoughts;
mod secrecy;
mod subject;
#[cfg(test)]
mod tests;
mod words;

pub use attempts::safe_to_repeat;
pub use context::{Asked, Context, Occasion, Turn};
pub use line::{possible_handles, read_line};
pub use order::{Act, BoardName, Command, Login, Misread, Order, Password};
pub use request::Request;
pub use secrecy::mail_may_hold_password;
pub use subject::board_in_subject;
