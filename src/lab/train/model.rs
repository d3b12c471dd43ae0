//! The network in floating point, and gradient descent on it.

use anyhow::Context;
use rand::{RngExt, rngs::SmallRng};

use super::selfplay::{Sample, reflected};
use crate::{
    games::ataxx::engine::network::{
        BIAS_ONE, Features, HIDDEN, HIDDEN_ONE, INPUTS, Network, OUTPUT_ONE, Part, QUARTER, ROWS, SCALE, STAGES, VIEWS,
        WINDOW_INPUTS, WINDOWS, activate,
    },
    search::{cpu::accelerated, sigmoid},
};

type Row = [f32; HIDDEN];

const BATCH: usize = 8192;
/// Rows that many weights share, so that rare patterns and stages learn from common ones: one for each content of each
/// square, and one for all the stages.
const SHARED: usize = 49 * 4 + 1;
/// Weight decay. It pulls each row towards what it shares.
const DECAY: f32 = 0.03;
/// Smaller errors are learnt from less often, and not less strongly. That comes to the same, in about half the time.
const SMALL_ERROR: f32 = 0.08;

pub struct Model {
    /// The rows of the network, then the shared rows.
    parameters: Vec<Row>,
    /// Adam's running means of the gradient and its square.
    moments: Vec<(Row, Row)>,
    steps: i32,
}

/// Calls `visit` with each shared row that is added to a row of the network.
#[inline(always)]
fn for_shared(row: usize, mut visit: impl FnMut(usize)) {
    if row < WINDOW_INPUTS {
        let (pattern, window, quarter) = (row / WINDOWS, row % WINDOWS / VIEWS, row % VIEWS);
        for corner in 0..4 {
            let (line, column) = (window / 3 + corner % 2, window % 3 + corner / 2);
            let square = 7 * [line, 6 - line][quarter / 2] + [column, 6 - column][quarter % 2];
            visit(ROWS + 4 * square + (pattern >> (2 * corner) & 3));
        }
    } else if (INPUTS..INPUTS + STAGES).contains(&row) {
        visit(ROWS + SHARED - 1);
    }
}

/// What stands for 1.0 in a row of the weights file.
fn unit(row: usize) -> f32 {
    (if row < INPUTS {
        HIDDEN_ONE
    } else if row < INPUTS + STAGES {
        OUTPUT_ONE
    } else {
        BIAS_ONE
    }) as f32
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row) {
    for unit in 0..HIDDEN {
        sum[unit] += row[unit];
    }
}

impl Model {
    pub fn random(rng: &mut SmallRng) -> Self {
        let mut parameters = vec![[0.0; HIDDEN]; ROWS + SHARED];
        parameters[ROWS..].as_flattened_mut().fill_with(|| rng.random_range(-0.02..0.024));
        Self::new(parameters)
    }

    /// Each shared row starts as the mean of the rows that it is part of, so that weight decay spares it.
    pub fn from_network(network: Network) -> Self {
        let row = |(index, row): (usize, &[u8; HIDDEN])| row.map(|byte| f32::from(byte.cast_signed()) / unit(index));
        let mut parameters: Vec<_> = network.rows().iter().enumerate().map(row).collect();
        parameters.resize(ROWS + SHARED, [0.0; HIDDEN]);
        let mut parts = vec![Vec::new(); ROWS + SHARED];
        (0..ROWS).for_each(|index| for_shared(index, |shared| parts[shared].push(index)));
        for (shared, parts) in parts.iter().enumerate().skip(ROWS) {
            let mut sum = [0.0; HIDDEN];
            parts.iter().for_each(|&part| add(&mut sum, &parameters[part]));
            let mean = sum.map(|sum| sum / parts.len() as f32);
            parts.iter().for_each(|&part| add(&mut parameters[part], &mean.map(|mean| -mean)));
            parameters[shared] = mean;
        }
        Self::new(parameters)
    }

    /// `None` if the length is wrong.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let numbers: Vec<_> = bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number)).collect();
        (numbers.len() == (ROWS + SHARED) * HIDDEN).then(|| Self::new(numbers.as_chunks().0.to_vec()))
    }

    fn new(parameters: Vec<Row>) -> Self {
        Self { moments: vec![([0.0; HIDDEN], [0.0; HIDDEN]); parameters.len()], parameters, steps: 0 }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.parameters.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect()
    }

    /// The file that the engine reads.
    #[inline(always)]
    pub fn weights(&self) -> Vec<u8> {
        // Adding this leaves the nearest whole number in the low bits, which is much quicker than a cast.
        const ROUNDER: f32 = (3 << 22) as f32;
        let mut rows = vec![[0; HIDDEN]; ROWS];
        for (index, row) in rows.iter_mut().enumerate() {
            let (mut sum, one) = (self.parameters[index], unit(index));
            for_shared(index, |shared| add(&mut sum, &self.parameters[shared]));
            for unit in 0..HIDDEN {
                row[unit] = ((sum[unit] * one).clamp(-127.0, 127.0) + ROUNDER).to_bits() as u8;
            }
        }
        rows.into_flattened()
    }

    /// Learns from `count` random draws at a rate that falls to nothing, and returns their mean squared error.
    /// The errors are the engine's own, so that training allows for its rounding.
    pub fn fit(&mut self, samples: &[Sample], count: usize, rate: f32, rng: &mut SmallRng) -> anyhow::Result<f64> {
        let mut gradient = vec![[0.0; HIDDEN]; ROWS + SHARED];
        let batches = count.div_ceil(BATCH);
        let mut error = 0.0;
        for done in 0..batches {
            let batch: Vec<_> = (0..BATCH).map(|_| samples[rng.random_range(0..samples.len())]).collect();
            accelerated(
                #[inline(always)]
                || {
                    let weights = self.weights();
                    let network = Network::new(&weights).context("the model has the wrong shape")?;
                    for sample in &batch {
                        error += f64::from(backpropagate(network, sample, rng, &mut gradient).powi(2));
                    }
                    self.descend(&mut gradient, rate * (1.0 - done as f32 / batches as f32));
                    anyhow::Ok(())
                },
            )?;
        }
        Ok(error / (batches * BATCH) as f64)
    }

    /// One step of AdamW, which uses up the gradient.
    #[inline(always)]
    fn descend(&mut self, gradient: &mut [Row], rate: f32) {
        for index in 0..ROWS {
            let row = gradient[index];
            for_shared(index, |shared| add(&mut gradient[shared], &row));
        }
        self.steps += 1;
        let step = rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt();
        for ((row, (mean, square)), slopes) in self.parameters.iter_mut().zip(&mut self.moments).zip(gradient) {
            for unit in 0..HIDDEN {
                // The tiny terms keep idle rows out of the slow subnormal numbers.
                let slope = std::mem::take(&mut slopes[unit]) + 1e-12;
                mean[unit] = 0.9 * mean[unit] + 0.1 * slope;
                square[unit] = 0.999 * square[unit] + 0.001 * slope * slope;
                row[unit] -= step * mean[unit] / (square[unit].sqrt() + 1e-2) + rate * DECAY * row[unit];
            }
        }
    }
}

/// Adds the gradient of one sample's cross-entropy, and returns the error.
#[inline(always)]
fn backpropagate(network: Network, sample: &Sample, rng: &mut SmallRng, gradient: &mut [Row]) -> f32 {
    // The views cover the mirrors, and turning half of the samples over the diagonal makes all eight symmetries.
    let [mover, waiter, blocks] = if rng.random() { sample.sets.map(|set| reflected(set, 4)) } else { sample.sets };
    let features @ Features { stage, .. } = Features::new(mover, waiter, blocks);
    let (mut parts, mut groups) = ([Part::ZERO; VIEWS], [[0; QUARTER]; VIEWS]);
    for quarter in 0..VIEWS {
        (parts[quarter], groups[quarter]) = (network.part(&features, quarter), features.groups(quarter));
    }
    let facts = features.facts();
    let views = activate(parts.each_ref(), &network.common(facts));
    let error = sigmoid(network.score(&features, &views) as f32 / SCALE as f32) - sample.value;
    if error.abs() < rng.random::<f32>() * SMALL_ERROR {
        return error;
    }

    let slope = error.abs().max(SMALL_ERROR).copysign(error);
    let output = &network.rows()[INPUTS + stage];
    gradient[ROWS - 1][stage] += slope;
    let mut all_views = [0.0; HIDDEN];
    for (view, active) in views.iter().enumerate() {
        let (mut slopes, mut output_slopes) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for unit in 0..HIDDEN {
            let active = f32::from(active[unit]) / HIDDEN_ONE as f32;
            let weight = f32::from(output[unit].cast_signed()) / OUTPUT_ONE as f32;
            output_slopes[unit] = slope * active * active;
            slopes[unit] = if active < 1.0 { 2.0 * slope * active * weight } else { 0.0 };
        }
        add(&mut gradient[INPUTS + stage], &output_slopes);
        add(&mut all_views, &slopes);
        for (quarter, groups) in groups.iter().enumerate() {
            for group in groups {
                add(&mut gradient[group * VIEWS + (quarter ^ view)], &slopes);
            }
        }
    }
    for row in facts {
        add(&mut gradient[row], &all_views);
    }
    error
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::games::ataxx::{Move, Position, engine::evaluator::Evaluator};

    #[test]
    fn a_warm_start_has_the_weights_that_it_started_from() {
        assert!(Model::from_network(Network::trained()).weights() == Network::trained().rows().as_flattened());
    }

    fn sample(value: f32) -> Sample {
        let position: Position = "xx4o/xxo4/2-1-2/3oo2/2-1-2/7/o4xx x".parse().unwrap();
        Sample { sets: [position.mover(), position.waiter(), position.blocks], value, best: Move { from: 0, to: 0 } }
    }

    fn score(network: Network, [mover, waiter, blocks]: [u64; 3]) -> i32 {
        Evaluator::new(network).evaluate(&Position { pieces: [mover, waiter], blocks, ..Position::START })
    }

    #[test]
    fn mirrored_positions_score_the_same() {
        let mirrored = |mirror| score(Network::trained(), sample(0.0).sets.map(|set| reflected(set, mirror)));
        assert_eq!([1, 2, 3].map(mirrored), [mirrored(0); 3]);
    }

    #[test]
    fn a_step_moves_the_score_towards_the_target() {
        let after_step = |value| {
            let (mut model, mut gradient) =
                (Model::from_network(Network::trained()), vec![[0.0; HIDDEN]; ROWS + SHARED]);
            let rng = &mut SmallRng::seed_from_u64(1);
            for _ in 0..50 {
                backpropagate(Network::trained(), &sample(value), rng, &mut gradient);
            }
            model.descend(&mut gradient, 0.02);
            score(Network::new(&model.weights()).unwrap(), sample(value).sets)
        };
        let before = score(Network::trained(), sample(0.0).sets);
        assert!(after_step(0.0) < before && before < after_step(1.0));
    }
}
