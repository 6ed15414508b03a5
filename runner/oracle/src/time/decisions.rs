//! The forks met on one path, and the ways not taken.

/// A way not taken.
#[derive(Clone, Copy)]
pub struct Alternative {
    /// How many forks came before.
    pub depth: usize,
    pub option: u16,
    /// No path that goes this way stalls less.
    pub stall: u64,
}

#[derive(Clone, Default)]
pub struct Decisions {
    /// The option taken at each fork. Those given in advance are followed.
    pub taken: Vec<u16>,
    depth: usize,
    pub alternatives: Vec<Alternative>,
    /// Takes random options, for a sample.
    chance: Option<fastrand::Rng>,
}

impl Decisions {
    pub fn following(taken: Vec<u16>, chance: Option<fastrand::Rng>) -> Self {
        Self { taken, chance, ..Self::default() }
    }

    /// Picks one of `count` options. `stall_of` prices those other than the `preferred` one.
    pub fn decide(
        &mut self,
        count: usize,
        preferred: usize,
        mut stall_of: impl FnMut(usize) -> u64,
    ) -> usize {
        if count == 1 {
            return 0;
        }
        let depth = self.depth;
        self.depth += 1;
        if let Some(&given) = self.taken.get(depth) {
            return given.into();
        }
        let option = match &mut self.chance {
            Some(chance) => {
                if chance.u8(..3) == 0 {
                    chance.usize(..count)
                } else {
                    preferred
                }
            }
            None => {
                let others = (0..count).rev().filter(|&option| option != preferred);
                self.alternatives.extend(others.map(|option| Alternative {
                    depth,
                    option: option as u16,
                    stall: stall_of(option),
                }));
                preferred
            }
        };
        self.taken.push(option as u16);
        option
    }
}
