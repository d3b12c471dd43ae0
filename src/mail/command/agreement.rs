//! Whether the orders of one mail make sense together.

use super::order::{Act, BoardName, Command, Order};
use crate::{
    domain::{board::OfferKind, limits},
    rules::{Game, Label, Meaning, MoveError, labels},
    text::phrase::{Phrase, say},
};

/// Drops repeats, refuses orders that contradict each other, and puts a move before whatever builds on it.
/// An order that names no board is about `board`, whose game is `game`.
pub fn agree(orders: Vec<Order>, game: Option<&Game>, board: Option<BoardName>) -> Result<Vec<Order>, Phrase> {
    if orders.len() > limits::COMMANDS_PER_MAIL {
        return Err(say!(too_many_commands, most = limits::COMMANDS_PER_MAIL));
    }
    // The rest of the mail is the message, so nothing else may lay claim to it.
    if orders.len() > 1 && orders.iter().any(Order::is_message) {
        return Err(say!(message_not_alone));
    }
    let mut kept: Vec<Order> = Vec::new();
    let orders = with_one_move(orders, game);
    'orders: for order in orders {
        for earlier in &mut kept {
            let (Command::AtBoard { name, act, .. }, Command::AtBoard { name: its_name, act: its_act, .. }) =
                (&mut earlier.command, &order.command)
            else {
                continue;
            };
            if name.or(board) != its_name.or(board) {
                continue;
            }
            match (&mut *act, its_act) {
                (Act::Move(one), Act::Move(other))
                    if same_move(one, other, game.filter(|_| name.or(board) == board)) => {}
                (Act::Move(one), Act::Move(other)) => return Err(say!(several_moves, moves = [&*one, other])),
                (Act::Answer { yes, .. }, Act::Answer { yes: other, .. }) if yes == other => {}
                (Act::Plan(lines), Act::Plan(more)) => {
                    lines.extend_from_slice(more);
                    earlier.text =
                        earlier.text.as_ref().zip(order.text).map(|(first, second)| format!("{first}\n{second}"));
                }
                (one, other) if one == other => {}
                (one, other) if contradicts(one, other) || contradicts(other, one) => {
                    return Err(say!(contradiction, one = describe(one), other = describe(other)));
                }
                _ => continue,
            }
            continue 'orders;
        }
        kept.push(order);
    }
    kept.sort_by_key(|order| match order.act() {
        Some(Act::Quarter) => 0,
        Some(Act::Move(_)) => 1,
        _ => 2,
    });
    Ok(kept)
}

/// Joins the lines of a move that has parts, or that follows a numbered line. That line is then checked with it.
fn with_one_move(mut orders: Vec<Order>, game: Option<&Game>) -> Vec<Order> {
    fn text(order: &Order) -> Option<&str> {
        match &order.command {
            Command::AtBoard { name: None, act: Act::Move(text), ply: None } if !order.holds_password() => Some(text),
            _ => None,
        }
    }
    let lines: Vec<_> = orders.iter().filter_map(text).collect();
    let (Some(game), [first, rest @ ..]) = (game, lines.as_slice()) else { return orders };
    if rest.iter().all(|other| same_move(first, other, Some(game))) {
        return orders;
    }
    let is_faulty_copy = |line: &&str| {
        labels::split(line).first().is_some_and(|word| Label::read(word).is_some())
            && !matches!(game.meaning(line), Ok(Meaning::Certain(_) | Meaning::Likely(..)))
    };
    let follows_copy = lines[..rest.len()].iter().all(is_faulty_copy).then(|| lines.join(" "));
    // A fleet with one ship amiss is refused for that ship, and not for having five lines.
    let is_illegal = |text: &str| matches!(game.read(text), Err(MoveError::Illegal(_)));
    let are_parts = game.kind().about.has_sealed_moves && lines.iter().all(|line| is_illegal(line));
    let faulty_whole = Some(lines.join(", ")).filter(|whole| are_parts && is_illegal(whole));
    if let Some(joined) = game.combined(&lines).or(follows_copy).or(faulty_whole) {
        orders.retain(|order| text(order).is_none());
        orders.push(Order::at_this_board(Act::Move(joined.clone()), &joined));
    }
    orders
}

fn same_move(one: &str, other: &str, game: Option<&Game>) -> bool {
    match game.map(|game| (game.meaning(one), game.meaning(other))) {
        Some((Ok(one @ Meaning::Certain(_)), Ok(other))) => one == other,
        _ => one.eq_ignore_ascii_case(other),
    }
}

fn contradicts(one: &Act, other: &Act) -> bool {
    matches!(
        (one, other),
        (Act::Resign { .. }, Act::Move(_) | Act::Offer(_) | Act::Answer { yes: true, .. })
            | (Act::Move(_), Act::Offer(OfferKind::Undo) | Act::Answer { .. })
            | (Act::Answer { .. }, Act::Answer { .. })
            | (Act::Offer(_), Act::Offer(_))
            | (Act::Queue(_), Act::Queue(_))
    )
}

fn describe(act: &Act) -> String {
    match act {
        Act::Move(text) => text.clone(),
        Act::Queue(text) => format!("queue {text}"),
        Act::Answer { yes, casual: true } => if *yes { "yes" } else { "no" }.into(),
        Act::Answer { yes, casual: false } => if *yes { "accept" } else { "decline" }.into(),
        Act::Offer(OfferKind::Draw) => "draw".into(),
        Act::Offer(OfferKind::Undo) => "undo".into(),
        _ => "resign".into(),
    }
}
