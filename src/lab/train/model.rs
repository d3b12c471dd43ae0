//! The network in floating point, and gradient descent on it.

use rand::{RngExt, rngs::SmallRng};

use super::selfplay::{Sample, reflected};
use crate::{
    games::ataxx::engine::network::{
        BIAS_ONE, Features, HIDDEN, HIDDEN_ONE, INPUTS, Network, OUTPUT_ONE, PIECE, ROWS, SCALE, STAGES, WINDOWS,
    },
    search::{cpu::accelerated, sigmoid},
};

type Row = [f32; HIDDEN];

const BATCH: usize = 8192;
/// Rows that many weights share, so that rare patterns and stages learn from common ones: one for each content of each
/// square, and one for all the stages.
const SHARED: usize = 49 * 4 + 1;
/// Weight decay. It pulls each row towards what it shares.
const DECAY: f32 = 0.1;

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
    if row < INPUTS {
        let (window, pattern) = (row % WINDOWS, row / WINDOWS);
        for (corner, offset) in [0, 7, 1, 8].into_iter().enumerate() {
            visit(ROWS + 4 * (window / 6 * 7 + window % 6 + offset) + (pattern >> (2 * corner) & 3));
        }
    } else if row < INPUTS + STAGES {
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
    pub fn weights(&self) -> Vec<u8> {
        let mut rows = vec![[0.0; HIDDEN]; ROWS];
        self.round_into(&mut rows);
        let bytes =
            |(index, row): (usize, Row)| row.map(|weight| ((weight * unit(index)).round() as i8).cast_unsigned());
        rows.into_iter().enumerate().flat_map(bytes).collect()
    }

    /// The weights as the engine will have them, so that training allows for the rounding.
    #[inline(always)]
    fn round_into(&self, rows: &mut [Row]) {
        for (index, row) in rows.iter_mut().enumerate() {
            let (mut sum, one) = (self.parameters[index], unit(index));
            for_shared(index, |shared| add(&mut sum, &self.parameters[shared]));
            for unit in 0..HIDDEN {
                row[unit] = (sum[unit] * one).round_ties_even().clamp(-127.0, 127.0) * (1.0 / one);
            }
        }
    }

    /// Learns from `count` random draws at a rate that falls to nothing, and returns their mean squared error.
    pub fn fit(&mut self, samples: &[Sample], count: usize, rate: f32, rng: &mut SmallRng) -> f32 {
        let (mut rows, mut gradient) = (vec![[0.0; HIDDEN]; ROWS], vec![[0.0; HIDDEN]; ROWS + SHARED]);
        let batches = count.div_ceil(BATCH);
        let mut error = 0.0;
        for done in 0..batches {
            let batch: Vec<_> = (0..BATCH).map(|_| samples[rng.random_range(0..samples.len())]).collect();
            accelerated(
                #[inline(always)]
                || {
                    self.round_into(&mut rows);
                    for (index, sample) in batch.iter().enumerate() {
                        error += f64::from(backpropagate(&rows, sample, index as u8, &mut gradient).powi(2));
                    }
                    self.descend(&mut gradient, rate * (1.0 - done as f32 / batches as f32));
                },
            );
        }
        (error / (batches * BATCH) as f64) as f32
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

/// Adds the gradient of one sample's cross-entropy, seen through a symmetry, and returns the error.
#[inline(always)]
fn backpropagate(rows: &[Row], sample: &Sample, symmetry: u8, gradient: &mut [Row]) -> f32 {
    let [mover, waiter, blocks] = sample.sets.map(|set| reflected(set, symmetry));
    let features @ Features { stage, lead, .. } = Features::new(mover, waiter, blocks);
    let inputs = || (0..WINDOWS).map(|window| features.input(window));
    let mut hidden = [0.0; HIDDEN];
    for input in inputs() {
        add(&mut hidden, &rows[input]);
    }
    let output = &rows[INPUTS + stage];
    let mut lanes = [0.0; 16];
    for (hidden, output) in hidden.as_chunks::<16>().0.iter().zip(output.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += hidden[lane].clamp(0.0, 1.0).powi(2) * output[lane];
        }
    }
    let log_odds = lanes.iter().sum::<f32>() + rows[ROWS - 1][stage] + (lead * PIECE) as f32 / SCALE as f32;
    let error = sigmoid(log_odds) - sample.value;

    gradient[ROWS - 1][stage] += error;
    let mut slopes = [0.0; HIDDEN];
    for unit in 0..HIDDEN {
        let active = hidden[unit].clamp(0.0, 1.0);
        gradient[INPUTS + stage][unit] += error * active * active;
        slopes[unit] = if active < 1.0 { 2.0 * error * active * output[unit] } else { 0.0 };
    }
    for input in inputs() {
        add(&mut gradient[input], &slopes);
    }
    error
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::games::ataxx::Position;

    #[test]
    fn a_warm_start_has_the_weights_that_it_started_from() {
        assert!(Model::from_network(Network::trained()).weights() == Network::trained().rows().as_flattened());
    }

    #[test]
    fn the_engine_computes_what_the_trainer_does() {
        let mut model = Model::random(&mut SmallRng::seed_from_u64(1));
        model.parameters.as_flattened_mut().iter_mut().for_each(|weight| *weight *= 3.0);
        model.parameters[ROWS + SHARED - 1] = [0.03; HIDDEN];
        let (mut rows, weights) = (vec![[0.0; HIDDEN]; ROWS], model.weights());
        model.round_into(&mut rows);
        let position: Position = "xx4o/xxo4/2-1-2/3oo2/2-1-2/7/o4xx x".parse().unwrap();
        let sample = Sample { sets: [position.mover(), position.waiter(), position.blocks], value: 0.0 };
        let exact = backpropagate(&rows, &sample, 0, &mut rows.clone());
        let score = Network::new(&weights).unwrap().evaluate(&position);
        assert!(
            (0.6..0.99).contains(&exact) && (sigmoid(score as f32 / SCALE as f32) - exact).abs() < 0.002,
            "{exact}"
        );
    }
}
