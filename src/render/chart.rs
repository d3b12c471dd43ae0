//! A review's chart as text, and in sentences.

use crate::{
    domain::review::{Chart, Sample},
    text::phrase::{Phrase, say},
};

const COLUMNS: usize = 48;
/// Above the middle line, and as many below.
const ROWS: i32 = 4;
const MOST_SENTENCES: usize = 8;
/// The least change that gets a sentence, in percent.
const TELLING: u8 = 15;

/// Bars that rise and hang from the middle line. The turning points are numbered along the bottom.
pub fn chart_text(Chart { samples, .. }: &Chart) -> String {
    let Some(last) = samples.len().checked_sub(1) else { return String::new() };
    // Rounded upwards, so that the last column has the result.
    let sample_in = |column: usize| samples[((column + 1) * samples.len()).div_ceil(COLUMNS) - 1];
    let height = |column| (f32::from(sample_in(column).percent) / 50.0 - 1.0) * ROWS as f32;
    let mut lines = Vec::new();
    for row in (-ROWS..=ROWS).rev() {
        let label = if row % ROWS == 0 { format!("{}%", 50 + 50 * row / ROWS) } else { String::new() };
        let sign = |column| match row {
            0 => '-',
            _ if height(column) * row.signum() as f32 >= row.abs() as f32 - 0.5 => '#',
            _ => ' ',
        };
        lines.push(format!("{label:>4} |{}", (0..COLUMNS).map(sign).collect::<String>()));
    }
    let (mut axis, mut free) = (vec!['-'; COLUMNS + 2], 1);
    for (index, point) in samples.iter().enumerate().filter_map(|(index, sample)| Some((index, sample.point?))) {
        let column = ((index + 1) * COLUMNS / samples.len()).saturating_sub(1).max(free);
        if let (Some(place), Some(digit)) = (axis.get_mut(column), char::from_digit(point as u32, 10)) {
            (*place, free) = (digit, column + 1);
        }
    }
    lines.push(format!("     +{}", String::from_iter(axis)));
    let [first, middle, end] = [0, last / 2, last].map(|index| samples[index].number);
    let middle = if middle == first || middle == end { String::new() } else { middle.to_string() };
    lines.push(format!("      {first:<4}{middle:^0$}{end:>4}", COLUMNS - 8));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// The start, and each great change after it.
pub fn chart_spoken(Chart { samples, .. }: &Chart) -> Vec<Phrase> {
    let changes_of = |least: u8| {
        let mut told = samples.clone();
        told.dedup_by(|later, earlier| later.percent.abs_diff(earlier.percent) < least);
        told
    };
    let told = (TELLING..=u8::MAX).map(changes_of).find(|told| told.len() <= MOST_SENTENCES).unwrap_or_default();
    told.into_iter().map(|Sample { number, percent, .. }| say!(review_chances_at, number, percent)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart(percents: impl IntoIterator<Item = u8>) -> Chart {
        let sample = |(number, percent)| Sample { number, percent, point: (number == 2).then_some(1) };
        Chart { caption: say!(review_chart, who = "ann"), samples: (1..).zip(percents).map(sample).collect() }
    }

    #[test]
    fn bars_rise_and_hang_from_the_middle() {
        let expected = "\
100% |
     |
     |            ############
     |            ############
 50% |------------------------------------------------
     |                        ########################
     |                                    ############
     |                                    ############
  0% |                                    ############
     +-----------------------1--------------------------
      1                      2                       4";
        assert_eq!(chart_text(&chart([52, 75, 40, 0])), expected);
    }

    #[test]
    fn only_great_changes_are_told_and_never_many() {
        let told: Vec<_> = chart_spoken(&chart([50, 55, 20, 12, 0])).iter().map(ToString::to_string).collect();
        assert_eq!(told, ["At move 1 they were 50%.", "At move 3 they were 20%.", "At move 5 they were 0%."]);
        assert!(chart_spoken(&chart([0, 100].repeat(500))).len() <= MOST_SENTENCES);
    }
}
