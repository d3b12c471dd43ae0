//! Teaches the move ordering to predict the move that a search chose.

use rand::{RngExt, rngs::SmallRng};

use super::selfplay::Sample;
use crate::games::ataxx::{
    Move,
    engine::policy::{Surroundings, WEIGHT_ONE, WEIGHTS, as_jump},
};

const RATE: f32 = 0.05;
/// Added to each input's sum of squared slopes, so that its first steps are not wild.
const CAUTION: f32 = 0.5;

/// Fits the weights afresh by AdaGrad, and returns them with the mean log-loss of the last half of the draws.
pub fn fit(samples: &[Sample], draws: usize, rng: &mut SmallRng) -> (Box<[u8; WEIGHTS]>, f64) {
    let (mut weights, mut squares) = (vec![0.0_f32; WEIGHTS], vec![CAUTION; WEIGHTS]);
    let (mut moves, mut loss) = (Vec::new(), 0.0);
    for draw in 0..draws {
        let sample = samples[rng.random_range(0..samples.len())].reflected(rng.random());
        let position = sample.position();
        let surroundings = Surroundings::of(&position);
        moves.clear();
        moves.extend(position.moves().map(|mv| {
            let (inputs, count) = inputs(&surroundings, mv);
            (mv, inputs, count, inputs[..count].iter().map(|&input| weights[input]).sum::<f32>().exp())
        }));
        let total: f32 = moves.iter().map(|&(.., odds)| odds).sum();
        for &(mv, inputs, count, odds) in &moves {
            let slope = odds / total - f32::from(mv == sample.best);
            if mv == sample.best && draw >= draws / 2 {
                loss -= f64::from(odds / total).ln();
            }
            // Most moves are already known to be poor.
            for &input in inputs[..count].iter().filter(|_| slope.abs() > 0.0005) {
                squares[input] += slope * slope;
                weights[input] -= RATE * slope / squares[input].sqrt();
            }
        }
    }
    let bytes = std::array::from_fn(|input| ((weights[input] * WEIGHT_ONE).round() as i8).cast_unsigned());
    (Box::new(bytes), loss / draws.div_ceil(2) as f64)
}

/// A move's inputs, and how many there are.
fn inputs(surroundings: &Surroundings, Move { from, to }: Move) -> ([usize; 7], usize) {
    let (mut inputs, landing) = ([0; 7], surroundings.landing(to));
    if from == to {
        inputs[..4].copy_from_slice(&landing);
        return (inputs, 4);
    }
    inputs[..4].copy_from_slice(&as_jump(landing));
    inputs[4..6].copy_from_slice(&surroundings.origin(from));
    inputs[6..].copy_from_slice(&surroundings.hole(from, to));
    (inputs, 7)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::games::ataxx::{Position, engine::Policy};

    #[test]
    fn it_learns_to_favour_the_move_that_it_is_shown() {
        let position: Position = "xx4o/xxo4/2-1-2/3oo2/2-1-2/7/o4xx x".parse().unwrap();
        for best in [position.moves().next().unwrap(), position.moves().last().unwrap()] {
            let sample = Sample { sets: [position.mover(), position.waiter(), position.blocks], value: 0.5, best };
            let (weights, _) = fit(&[sample], 400, &mut SmallRng::seed_from_u64(1));
            let weight = |&mv: &Move| {
                let (inputs, count) = inputs(&Surroundings::of(&position), mv);
                inputs[..count].iter().map(|&input| Policy(&weights).sum([input])).sum::<i32>()
            };
            assert_eq!(position.moves().max_by_key(weight), Some(best));
        }
    }
}
