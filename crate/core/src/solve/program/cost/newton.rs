//! Newton's method on a face, for any cost that is a sum of one term for each successor.

use super::{Choices, Hessian, Mixer, StateCost, normalise};

/// The most times that a line search halves its step.
const HALVINGS: u32 = 50;

impl Mixer {
    /// Factorises the Hessian on the face, given the second derivative of a successor's term.
    pub(super) fn diagonal_hessian(
        &mut self,
        choices: Choices,
        mix: &[f64],
        curvature: impl Fn(f64) -> f64,
    ) -> Option<Hessian> {
        self.set_curvatures(curvature);
        let is_regular = self.face.factorise(choices, mix, Some(&self.roots), &mut self.target);
        is_regular.then_some(Hessian { scale: 1.0, rank_one: 0.0 })
    }

    fn set_curvatures(&mut self, curvature: impl Fn(f64) -> f64) {
        self.per_successor.clear();
        self.per_successor.extend(self.p.iter().map(|&p| curvature(p)));
        self.roots.clear();
        self.roots.extend(self.per_successor.iter().map(|curvature| curvature.sqrt()));
    }

    /// Sets the model to the minimum, over the face, of the objective's second-order expansion at the mix.
    pub(super) fn minimise_model(&mut self, choices: Choices, q: &[f64], mix: &[f64], curvature: impl Fn(f64) -> f64) {
        self.set_curvatures(curvature);
        let Self { p, tangent, face, model, shift, trial: rises, target: step, per_successor: curvatures, .. } = self;
        model.clear();
        model.extend_from_slice(mix);
        rises.clear();
        rises.resize(mix.len(), 0.0);
        loop {
            let slope = |action: usize| tangent[action] + q[action] + rises[action];
            let dropped = if face.factorise(choices, model, Some(&self.roots), step) {
                step.clear();
                step.extend(face.members.iter().map(|&action| slope(face.members[0]) - slope(action)));
                face.solve(&mut step[1..]);
                step[0] = -step[1..].iter().sum::<f64>();
                face.reject(model, step) || face.advance(model, step, 1.0)
            } else {
                face.slide(model, step, slope)
            };
            if !dropped {
                return;
            }
            choices.blend(model, shift);
            choices.expect_each(|slot| [(shift[slot] - p[slot]) * curvatures[slot]], |mean| mean, [&mut *rises]);
        }
    }

    /// Moves the mix towards the model, by a step that is halved until the objective is at most `ceiling`.
    pub(super) fn line_search(
        &mut self,
        cost: &dyn StateCost,
        choices: Choices,
        q: &[f64],
        mix: &mut [f64],
        ceiling: f64,
    ) {
        for halvings in 0..HALVINGS {
            let length = 1.0 / (1u64 << halvings) as f64;
            self.trial.clear();
            self.trial.extend(mix.iter().zip(&self.model).map(|(now, goal)| (1.0 - length) * now + length * goal));
            if self.accept(cost, choices, q, mix, ceiling) {
                return;
            }
        }
    }

    /// Moves the mix to the trial if its objective is at most `ceiling`. Returns whether it is.
    pub(super) fn accept(
        &mut self,
        cost: &dyn StateCost,
        choices: Choices,
        q: &[f64],
        mix: &mut [f64],
        ceiling: f64,
    ) -> bool {
        normalise(&mut self.trial);
        let descends = Self::objective(cost, choices, q, &self.trial, &mut self.p) <= ceiling;
        if descends {
            mix.copy_from_slice(&self.trial);
        }
        descends
    }
}
