//! A state's total cost `x_s · cost(p)`, to second order in the occupancy of its actions.

use super::{Convex, Mixer};
use crate::linear::dot;

#[derive(Debug, Default)]
pub struct Expansion {
    pub gradient: Vec<f64>,
    /// A square table, of which the lower triangle is filled.
    pub hessian: Vec<f64>,
    mix: Vec<f64>,
    /// For each action, its distribution less the mix's, in coordinates in which the cost's Hessian is the identity.
    differences: Vec<f64>,
}

impl Expansion {
    /// That of a function which is 0.
    pub fn clear(&mut self, count: usize) {
        for (numbers, count) in [(&mut self.gradient, count), (&mut self.hessian, count * count)] {
            numbers.clear();
            numbers.resize(count, 0.0);
        }
    }

    /// That of a state, at a positive occupancy.
    pub fn set(&mut self, convex: Convex, occupancy: &[f64], mixer: &mut Mixer) {
        let (count, visits) = (occupancy.len(), occupancy.iter().sum::<f64>());
        self.clear(count);
        let Some(cost) = convex.cost else { return };
        self.mix.clear();
        self.mix.extend(occupancy.iter().map(|x| x / visits));
        mixer.linearise(convex, &self.mix);
        self.gradient.copy_from_slice(&mixer.tangent);

        let Mixer { p, roots, .. } = mixer;
        let along = cost.curvatures(p, roots).sqrt();
        roots.iter_mut().for_each(|root| *root = root.sqrt());
        self.differences.clear();
        for action in 0..count {
            let first = self.differences.len();
            self.differences.extend(p.iter().map(|p| -p));
            let own = &mut self.differences[first..];
            convex.choices.column(action).for_each(|(slot, p)| own[slot] += p);
            let last = along * dot(own, p);
            own.iter_mut().zip(&*roots).for_each(|(own, root)| *own *= root);
            self.differences.push(last);
        }
        let rows = || self.differences.chunks_exact(p.len() + 1);
        for (i, (own, entries)) in rows().zip(self.hessian.chunks_exact_mut(count)).enumerate() {
            entries[..=i]
                .iter_mut()
                .zip(rows())
                .for_each(|(entry, other)| *entry = convex.weight / visits * dot(own, other));
        }
    }
}
