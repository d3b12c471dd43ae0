//! The heaviest matching of a graph, chosen with an eye to the matchings that must follow it.

use integer_blossom::max_weight_matching;

/// How many matchings the look ahead may try. Only a small field with many rounds needs any.
const MOST_TRIES: usize = 2_000;
/// A larger field has opponents to spare, even in the longest Swiss.
const LARGEST_TIGHT_FIELD: usize = 40;

/// Two vertices, the lesser first.
pub type Pair = [usize; 2];

#[derive(Clone)]
pub struct Graph {
    size: usize,
    /// The upper triangle of a square matrix. Zero is no edge.
    weights: Vec<i128>,
}

impl Graph {
    pub fn new(size: usize) -> Self {
        Self { size, weights: vec![0; size * size] }
    }

    pub fn join(&mut self, [one, other]: Pair, weight: i128) {
        self.weights[one * self.size + other] = weight;
    }

    /// The first of `count` matchings that share no edge. That is the heaviest, unless it leads to a dead end and
    /// another does not: three careless rounds among six players leave two triangles, which cannot be paired.
    pub fn first_of_matchings(&self, count: usize) -> Vec<Pair> {
        let least_degree = (0..self.size).map(|vertex| self.degree(vertex)).min().unwrap_or(0);
        let count = count.min(least_degree);
        // By Dirac's theorem, there is a perfect matching while each vertex is joined to half of them.
        let is_tight = count > 1 && least_degree - (count - 1) < self.size / 2 && self.size <= LARGEST_TIGHT_FIELD;
        let mut tries = MOST_TRIES;
        is_tight.then(|| self.look_ahead(self, count, &mut tries)).flatten().unwrap_or_else(|| self.heaviest())
    }

    /// A perfect matching within `options` that leaves `count - 1` more. If the heaviest does not, each of the others
    /// shares some first pairs with it and lacks the next. Those that share most are tried first.
    fn look_ahead(&self, options: &Self, count: usize, tries: &mut usize) -> Option<Vec<Pair>> {
        let best = options.perfect(tries)?;
        let rest = self.without(&best);
        if count == 1 || rest.look_ahead(&rest, count - 1, tries).is_some() {
            return Some(best);
        }
        let others = |shared: usize| options.keeping(&best[..shared]).without(&[best[shared]]);
        (0..best.len() - 1).rev().find_map(|shared| self.look_ahead(&others(shared), count, tries))
    }

    fn perfect(&self, tries: &mut usize) -> Option<Vec<Pair>> {
        *tries = tries.checked_sub(1)?;
        Some(self.heaviest()).filter(|pairs| 2 * pairs.len() == self.size)
    }

    fn heaviest(&self) -> Vec<Pair> {
        let mates = max_weight_matching(&self.weights, self.size).into_iter().enumerate();
        mates.filter_map(|(vertex, mate)| Some([vertex, mate.filter(|&mate| mate > vertex)?])).collect()
    }

    fn without(&self, pairs: &[Pair]) -> Self {
        let mut rest = self.clone();
        for &pair in pairs {
            rest.join(pair, 0);
        }
        rest
    }

    /// Without the edges that would part these pairs.
    fn keeping(&self, pairs: &[Pair]) -> Self {
        let rivals = |&[one, mate]: &Pair| {
            (0..self.size).filter(move |&other| other != mate).map(move |other| [one.min(other), one.max(other)])
        };
        self.without(&Vec::from_iter(pairs.iter().flat_map(rivals)))
    }

    fn degree(&self, vertex: usize) -> usize {
        (0..self.size).filter(|&other| self.weights[vertex.min(other) * self.size + vertex.max(other)] > 0).count()
    }
}
