//! What the page needs to draw a mission by stage.

use serde::Serialize;
use veilwalk::Problem;
use veilwalk_boundary::Uint32Array;
use veilwalk_core::model::Stages;

use crate::model::{GridCells, Model};

/// Where the states of a mission's product come from. A state's actions are those of its origin, in the same order.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Mission<'a> {
    /// The world without stages, whose states are the user's.
    world: Box<Model<'a>>,
    /// For each state of the product but the hidden one, its state in `world`.
    origin: Uint32Array,
    /// For each of those states, its stage. They come in ascending order.
    stage: Uint32Array,
    /// A few words on each stage. The last two are success and failure.
    descriptions: &'a [String],
}

impl<'a> Mission<'a> {
    /// The product's model, with the world's inside it.
    pub fn product(problem: &'a Problem, stages: &'a Stages, world: Model<'a>, rows: Option<&[String]>) -> Model<'a> {
        let origins: Vec<usize> = problem.mdp().states().filter_map(|state| stages.origin(state)).collect();
        let mission = Self {
            world: Box::new(world),
            origin: origins.iter().copied().collect(),
            stage: problem.mdp().states().filter_map(|state| stages.stage(state)).collect(),
            descriptions: stages.descriptions(),
        };
        Model::of_problem(problem, rows.map(|rows| GridCells::of_product(rows, &origins))).with_mission(mission)
    }
}
