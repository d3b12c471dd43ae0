//! People exchange real mail with a real server, under a clock that the test moves.

mod accounts;
mod bots;
mod bounces;
mod browser;
mod busy_day;
mod clocks;
mod club;
mod faulty_post;
mod first_contact;
mod harness;
mod intent;
mod letters;
mod manual;
mod mime;
mod multiplayer;
mod proof;
mod releases;
mod results;
mod robots;
mod score_sheet;
mod secrets;
mod shares;
mod simulation;
mod starts;
mod table;
mod website;
