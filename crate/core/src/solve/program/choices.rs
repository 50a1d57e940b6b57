//! The actions of states as distributions over their successors, packed so that four are worked on at once.

use std::array::from_fn;

/// How many actions lie side by side in a block. It is the moves of a grid, and fills two vector registers.
const LANES: usize = 4;

/// A number for each action of a block.
type Lanes = [f64; LANES];

/// Each state's actions, in blocks of [`LANES`].
#[derive(Clone, Debug)]
pub struct Blocks {
    /// Each state's first block: the probabilities of each of its successors in turn.
    leading: Vec<Lanes>,
    /// The further blocks, which list only their own successors, so that many actions need no square table.
    further: Vec<Vec<(u32, Lanes)>>,
    /// Where each state's blocks of the two kinds begin.
    first: Vec<(u32, u32)>,
    /// For each state, whether no two of its actions share a successor.
    disjoint: Vec<bool>,
}

impl Blocks {
    /// Makes room for so many successors of all states together.
    pub fn with_capacity(successors: usize) -> Self {
        Self { leading: Vec::with_capacity(successors), further: Vec::new(), first: vec![(0, 0)], disjoint: Vec::new() }
    }

    /// Adds a state with so many successors. Each action is a list of places among those, with their probabilities.
    pub fn push<A: Iterator<Item = (u32, f64)>>(&mut self, width: usize, actions: impl Iterator<Item = A>) {
        let (begin, mut edges, mut entry_of) = (self.leading.len(), 0, Vec::new());
        self.leading.resize(begin + width, Lanes::default());
        for (action, transitions) in actions.enumerate() {
            let transitions = transitions.inspect(|_| edges += 1);
            if action < LANES {
                transitions.for_each(|(slot, p)| self.leading[begin + slot as usize][action] = p);
                continue;
            }
            entry_of.resize(width, 0);
            let mut block = self.further.pop_if(|_| action % LANES > 0).unwrap_or_default();
            for (slot, p) in transitions {
                let entry = &mut entry_of[slot as usize];
                if block.get(*entry).is_none_or(|entry| entry.0 != slot) {
                    *entry = block.len();
                    block.push((slot, Lanes::default()));
                }
                block[*entry].1[action % LANES] = p;
            }
            self.further.push(block);
        }
        self.first.push((self.leading.len() as u32, self.further.len() as u32));
        self.disjoint.push(edges == width);
    }

    /// The actions of a state that has so many.
    #[inline]
    pub fn of(&self, state: usize, count: usize) -> Choices<'_> {
        let (begin, end) = (self.first[state], self.first[state + 1]);
        let (leading, further) =
            (&self.leading[begin.0 as usize..end.0 as usize], &self.further[begin.1 as usize..end.1 as usize]);
        Choices { leading, further, offset: begin.0, count, are_disjoint: self.disjoint[state] }
    }
}

/// A state's actions, as distributions over its list of successors.
#[derive(Clone, Copy)]
pub struct Choices<'a> {
    leading: &'a [Lanes],
    further: &'a [Vec<(u32, Lanes)>],
    /// Where its successors begin in a list of all states' successors.
    offset: u32,
    pub count: usize,
    /// Whether no two actions share a successor.
    pub are_disjoint: bool,
}

impl<'a> Choices<'a> {
    /// How many successors there are.
    #[inline]
    pub fn width(&self) -> usize {
        self.leading.len()
    }

    /// This state's part of a list with an entry for each successor of each state.
    #[inline]
    pub fn part_of<'b, T>(&self, all: &'b [T]) -> &'b [T] {
        &all[self.offset as usize..][..self.width()]
    }

    /// An action's successors with their probabilities, some of which may be 0.
    #[inline]
    pub fn column(&self, action: usize) -> impl Iterator<Item = (usize, f64)> + use<'a> {
        let (leading, further) = match action / LANES {
            0 => (self.leading, &[][..]),
            block => (&[][..], &self.further[block - 1][..]),
        };
        let further = further.iter().map(|(slot, p)| (*slot as usize, p));
        leading.iter().enumerate().chain(further).map(move |(slot, p)| (slot, p[action % LANES]))
    }

    /// Those that are not 0.
    #[inline]
    pub fn edges(&self, action: usize) -> impl Iterator<Item = (usize, f64)> + use<'a> {
        self.column(action).filter(|&(_, p)| p > 0.0)
    }

    /// The mean, under one action, of a number for each successor.
    #[inline]
    pub fn expect(&self, action: usize, numbers: &[f64]) -> f64 {
        self.column(action).fold(0.0, |sum, (slot, p)| sum + p * numbers[slot])
    }

    /// Writes each action's means of `N` numbers, which are given for each successor, as `finish` makes them.
    #[inline]
    pub fn expect_each<const N: usize>(
        &self,
        numbers: impl Fn(usize) -> [f64; N],
        finish: impl Fn(f64) -> f64,
        means: [&mut Vec<f64>; N],
    ) {
        self.fold_each(numbers, |sum, term| sum + term, finish, means);
    }

    /// The same, where `combine` takes the place of adding up the terms.
    #[inline]
    pub fn fold_each<const N: usize>(
        &self,
        numbers: impl Fn(usize) -> [f64; N],
        combine: impl Fn(f64, f64) -> f64,
        finish: impl Fn(f64) -> f64,
        mut means: [&mut Vec<f64>; N],
    ) {
        let add = |sums: [Lanes; N], (slot, p): (usize, &Lanes)| {
            let numbers = numbers(slot);
            from_fn(|i| from_fn(|lane| combine(sums[i][lane], p[lane] * numbers[i])))
        };
        let mut write = |block: usize, sums: [Lanes; N]| {
            for (means, sums) in means.iter_mut().zip(sums) {
                means.truncate(block * LANES);
                means.extend_from_slice(&sums.map(&finish));
                means.truncate(self.count);
            }
        };
        write(0, self.leading.iter().enumerate().fold([Lanes::default(); N], add));
        for (block, entries) in (1..).zip(self.further) {
            write(block, entries.iter().map(|(slot, p)| (*slot as usize, p)).fold([Lanes::default(); N], add));
        }
    }

    /// Writes the successor distribution of a mix.
    #[inline]
    pub fn blend(&self, mix: &[f64], p: &mut Vec<f64>) {
        let shares = |block: usize| -> Lanes { from_fn(|lane| mix.get(block * LANES + lane).copied().unwrap_or(0.0)) };
        let mean = |mix: &Lanes, p: &Lanes| (mix[0] * p[0] + mix[2] * p[2]) + (mix[1] * p[1] + mix[3] * p[3]);
        let leading = shares(0);
        p.resize(self.width(), 0.0);
        p.iter_mut().zip(self.leading).for_each(|(p, own)| *p = mean(&leading, own));
        for (block, entries) in (1..).zip(self.further) {
            let shares = shares(block);
            entries.iter().for_each(|(slot, own)| p[*slot as usize] += mean(&shares, own));
        }
    }
}
