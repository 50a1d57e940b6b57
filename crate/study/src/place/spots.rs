//! Where a new camera may stand, and what it would see from there.

use serde::{Deserialize, Serialize};

use crate::place::{Choice, PlaceOptions};
use veilwalk_core::error::{bail, nearest, quoted};
use veilwalk_core::limits;
use veilwalk_core::map::composed;
use veilwalk_core::{Error, Mdp, Objective, Result, State};
use veilwalk_scenario::camera::{Camera, Sights, USUAL_RANGE};
use veilwalk_scenario::select::{Selector, items};
use veilwalk_scenario::states::States;
use veilwalk_scenario::{Observed, Scenario};

/// A camera that does not see all round is tried at this many headings, evenly spaced.
const HEADINGS: usize = 8;

/// A camera that the observer may place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Spot {
    /// On a grid, or with a range on a model with positions, a camera as a scenario takes it.
    #[non_exhaustive]
    Cell {
        /// The cell or the state that it stands in.
        cell: String,
        /// How far it sees: in cells, or in the unit of the positions.
        range: f64,
        /// Where it points, in degrees, unless it sees all round.
        #[serde(skip_serializing_if = "Option::is_none")]
        heading: Option<f64>,
        /// How wide it sees, in degrees, unless it sees all round.
        #[serde(skip_serializing_if = "Option::is_none")]
        field_of_view: Option<f64>,
    },
    /// In a general MDP, the one state that it watches.
    State(String),
}

impl std::fmt::Display for Spot {
    /// A cell's camera is written as the option `--camera` takes it.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Cell { cell, range, heading: Some(heading), field_of_view: Some(field) } => {
                write!(f, "{cell}:{range}:{heading}:{field}")
            }
            Self::Cell { cell, range, .. } => write!(f, "{cell}:{range}"),
            Self::State(name) => f.write_str(name),
        }
    }
}

impl Spot {
    /// The state that it stands in.
    pub fn stand(&self) -> &str {
        let (Self::Cell { cell: name, .. } | Self::State(name)) = self;
        name
    }

    fn camera(&self) -> Result<Camera> {
        let Self::Cell { cell, range, heading, field_of_view } = self else { bail!("the camera has no range") };
        Ok(Camera::new(cell.clone(), *range, heading.zip(*field_of_view)))
    }

    /// As [`Self::all`], for a world without a scenario.
    pub(crate) fn in_states(
        world: &Mdp,
        options: &PlaceOptions,
        is_usual: impl Fn(State) -> bool,
        matters: &[bool],
    ) -> Result<Vec<(Self, Vec<State>)>> {
        let names: indexmap::IndexSet<&str> = world.states().map(|state| world.state_name(state)).collect();
        let find = |name: &str| match names.get_index_of(name) {
            Some(state) => Ok(state),
            None => bail!("there is no candidate {}{}", quoted(name), nearest(name, names.iter().copied())),
        };
        let mut candidates: Vec<State> = match &options.candidates {
            Some(list) => items(list).map(find).collect::<Result<_>>()?,
            None => world.states().filter(|&state| is_usual(state)).collect(),
        };
        candidates.sort_unstable();
        candidates.dedup();
        check_count(options.cameras, candidates.len(), 0)?;
        Self::at(candidates, world, options, matters)
    }

    /// Cameras that each watch one state.
    fn at(
        states: Vec<State>,
        world: &Mdp,
        options: &PlaceOptions,
        matters: &[bool],
    ) -> Result<Vec<(Self, Vec<State>)>> {
        if options.range.or(options.field_of_view).is_some() {
            bail!(
                "a range and a field of view need a grid, or a range and positions; otherwise a camera watches one state"
            );
        }
        let view = |state: State| Vec::from_iter(matters[state].then_some(state));
        Ok(states.into_iter().map(|state| (Self::State(world.state_name(state).into()), view(state))).collect())
    }

    /// Every camera that the options allow, with the states that it sees of those that `matter`, in ascending order.
    /// `is_usual` picks the candidates where the options name none.
    pub(crate) fn all(
        scenario: &Scenario,
        world: &Mdp,
        options: &PlaceOptions,
        is_usual: impl Fn(State) -> bool,
        matters: &[bool],
    ) -> Result<Vec<(Spot, Vec<State>)>> {
        let states = scenario.states()?;
        if states.count() != world.state_count() {
            bail!("the problem was not built from this scenario");
        }
        let candidates = match &options.candidates {
            Some(list) if list.trim().is_empty() || list.trim() == "none" => Vec::new(),
            Some(list) => Selector::new(scenario, &states)
                .list(&composed(list))
                .map_err(|error| Error::new(format!("cannot pick the candidates: {}", error.message())))?,
            None => (0..states.count()).filter(|&state| is_usual(state)).collect(),
        };
        check_count(options.cameras, candidates.len(), scenario.cameras.len())?;
        if scenario.grid.is_none() && (scenario.positions.is_empty() || options.range.is_none()) {
            return Spot::at(candidates, world, options, matters);
        }

        let range = options.range.unwrap_or(USUAL_RANGE);
        let field_of_view = options.field_of_view.filter(|&field| field != 360.0);
        if !(range + field_of_view.unwrap_or(0.0)).is_finite() {
            bail!("a camera's range and field of view must be numbers");
        }
        let headings = if field_of_view.is_some() { HEADINGS } else { 1 };
        let in_range = match &states {
            States::Grid(cells) => {
                limits::CAMERA_RANGE.check(range.ceil() as usize)?;
                let side = 2 * range as usize + 1;
                side.min(cells.width) * side.min(cells.height)
            }
            _ => states.count(),
        };
        limits::SIGHTINGS.check((candidates.len() * headings).saturating_mul(in_range))?;
        let sights = Sights::new(scenario, &states);
        let mut spots = Vec::new();
        for (state, turn) in candidates.into_iter().flat_map(|state| (0..headings).map(move |turn| (state, turn))) {
            let heading = field_of_view.map(|_| (360 * turn / HEADINGS) as f64);
            let spot = Spot::Cell { cell: states.name(state).into_owned(), range, heading, field_of_view };
            let camera = spot.camera()?;
            camera.check(scenario, &states)?;
            let view = camera.view(&sights, |state| matters[state])?;
            spots.push((spot, view));
        }
        Ok(spots)
    }
}

impl Choice {
    /// The scenario with the observer's choice in it, whose optimum is the agent's reply.
    ///
    /// # Errors
    /// If the choice was made for another scenario.
    pub fn added_to(&self, scenario: &Scenario) -> Result<Scenario> {
        let mut scenario = scenario.for_placement();
        let mut chances = self.coverage.clone().unwrap_or_default();
        for spot in self.cameras.iter().flatten() {
            match (spot, &mut scenario.observed) {
                (Spot::State(name), Some(Observed::States(names))) => names.push(name.clone()),
                (Spot::State(name), _) => _ = chances.insert(name.clone(), 1.0),
                _ => scenario.cameras.push(spot.camera()?),
            }
        }
        for (name, chance) in chances {
            let own = scenario.coverage.entry(name).or_default();
            *own = f64::min(1.0, *own + (1.0 - *own) * chance);
        }
        scenario.objective = Objective::Information;
        scenario.check()?;
        Ok(scenario)
    }
}

fn check_count(cameras: usize, candidates: usize, placed: usize) -> Result<()> {
    match (cameras, candidates) {
        (0, _) => bail!("there must be at least one camera to place"),
        (_, 0) => bail!("there are no candidates: no state is left where a camera may stand"),
        (2.., 1) => bail!("there are {cameras} cameras to place, but only 1 candidate"),
        _ if cameras > candidates => bail!("there are {cameras} cameras to place, but only {candidates} candidates"),
        _ => limits::CAMERAS.check(placed + cameras),
    }
}
