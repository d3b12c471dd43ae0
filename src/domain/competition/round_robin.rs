//! Everyone meets everyone else in their division, and all the games start at once.

use super::{Competition, PairedGame};

pub fn games(competition: &Competition, is_double: bool) -> Vec<PairedGame> {
    let division = |player: usize| competition.entrants[player].division;
    let mut players: Vec<_> = competition.remaining().collect();
    players.sort_by_key(|&player| division(player));
    let mut pairs = Vec::new();
    for members in players.chunk_by(|&one, &other| division(one) == division(other)) {
        for (index, &higher) in members.iter().enumerate() {
            // Along each row of the crosstable, the first move alternates.
            let later = members[index + 1..].iter().enumerate();
            pairs.extend(later.map(|(gap, &lower)| if gap % 2 == 0 { [higher, lower] } else { [lower, higher] }));
        }
    }
    let returns = pairs.iter().filter(|_| is_double).map(|&[first, second]| PairedGame::new(2, [second, first]));
    pairs.iter().map(|&pair| PairedGame::new(1, pair)).chain(returns).collect()
}
