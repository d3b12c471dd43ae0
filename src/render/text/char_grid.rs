//! Squared paper for characters.

pub const COLUMNS: usize = 72;

#[derive(Default)]
pub struct CharGrid {
    lines: Vec<Vec<char>>,
}

impl CharGrid {
    pub fn put(&mut self, x: usize, y: usize, sign: char) {
        *self.at(x, y) = sign;
    }

    pub fn write(&mut self, x: usize, y: usize, text: &str) {
        for (offset, sign) in text.chars().enumerate() {
            self.put(x + offset, y, sign);
        }
    }

    /// Writes `text` so that its last character is at `x`.
    pub fn write_ending(&mut self, x: usize, y: usize, text: &str) {
        self.write((x + 1).saturating_sub(text.len()), y, text);
    }

    /// Puts brackets round the sign at `x`. Neighbours share one pair.
    pub fn bracket(&mut self, x: usize, y: usize) {
        for (x, bracket, opposite) in [(x - 1, '(', ')'), (x + 1, ')', '(')] {
            let place = self.at(x, y);
            *place = if *place == opposite { ' ' } else { bracket };
        }
    }

    /// The lines that have anything on them, moved as far left as they go together.
    pub fn into_lines(self) -> Vec<String> {
        let start = |line: &Vec<char>| line.iter().position(|&sign| sign != ' ');
        let margin = self.lines.iter().filter_map(start).min().unwrap_or(0);
        self.lines.iter().filter(|line| start(line).is_some()).map(|line| line[margin..].iter().collect()).collect()
    }

    fn at(&mut self, x: usize, y: usize) -> &mut char {
        if self.lines.len() <= y {
            self.lines.resize_with(y + 1, || Vec::with_capacity(COLUMNS));
        }
        let line = &mut self.lines[y];
        if line.len() <= x {
            line.resize(x + 1, ' ');
        }
        &mut line[x]
    }
}
