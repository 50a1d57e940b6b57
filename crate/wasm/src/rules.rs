//! Rules that the page asks about as it edits and draws, so that it has none of its own.

use veilwalk::Scenario;
use veilwalk_boundary::{Fault, to_js};
use veilwalk_core::limits::CAMERA_RANGE;
use veilwalk_core::mission::Formula;
use veilwalk_core::probability::{self, Sums};
use veilwalk_core::solve::best_total;
use veilwalk_figure::drawing::{self, Span};
use veilwalk_scenario::Observed;
use wasm_bindgen::prelude::*;

use crate::model::always_observed;
use crate::scene::Scene;

/// These may take long, and run in a worker. The rest run on the page's main thread.
#[wasm_bindgen]
impl Scene {
    /// Throws a formula's first fault, with its line and column in the formula.
    #[wasm_bindgen(js_name = checkFormula)]
    pub fn check_formula(&self, text: &str) -> Result<(), Fault> {
        self.scenario.check_formula(text)?;
        // Only the product shows that a formula is met at the start, and it needs a start.
        if !self.scenario.check()?.initial.is_empty() {
            Scenario { mission: Some(text.to_owned()), ..self.scenario.clone() }.build()?;
        }
        Ok(())
    }

    /// What a stop, or the states to avoid, keep of a list of names, labels and expressions.
    #[wasm_bindgen(js_name = pickStates)]
    pub fn pick_states(&self, text: &str) -> Result<Vec<String>, Fault> {
        Ok(self.scenario.kept_states(&text.into())?)
    }

    /// The least or the most expected total of a cost under the other limits, if it has one.
    #[wasm_bindgen(js_name = bestTotal)]
    pub fn best_total(&self, cost: &str, lower: bool) -> Result<Option<f64>, Fault> {
        let problem = self.problem()?;
        let index = problem.costs().iter().position(|known| known.name == cost);
        Ok(index.and_then(|index| best_total(problem, index, lower)))
    }
}

/// The value of a text such as "1/3" or "25%".
#[wasm_bindgen(js_name = parseProbability)]
pub fn parse_probability(text: &str) -> Result<f64, Fault> {
    Ok(probability::parse(text)?)
}

/// Whether a row of probabilities with this sum is accepted.
#[wasm_bindgen(js_name = isDistribution)]
pub fn is_distribution(sum: f64) -> bool {
    Sums::default().divisor([sum].into_iter(), String::new).is_ok()
}

/// In cells.
#[wasm_bindgen(js_name = longestCameraRange)]
pub fn longest_camera_range() -> usize {
    CAMERA_RANGE.most
}

/// The size that no cost or budget may pass.
#[wasm_bindgen(js_name = largestCost)]
pub fn largest_cost() -> f64 {
    veilwalk_core::model::LARGEST_COST
}

/// A formula with another name for a label or a state.
#[wasm_bindgen(js_name = renameInFormula)]
pub fn rename_in_formula(formula: &str, from: &str, to: &str) -> String {
    Formula::renamed(formula, from, to)
}

/// A name as a formula has to spell it.
#[wasm_bindgen(js_name = spellInFormula)]
pub fn spell_in_formula(name: &str) -> String {
    Formula::spelt(name)
}

/// Reads a scenario without checking it, since a map is drawn and edited even while its task has a fault.
fn unchecked(text: &str) -> Result<Scenario, Fault> {
    serde_json::from_str(text).map_err(Fault::new)
}

/// A grid's `observed`, or its default, as a mask. A rule covers walls too, for when they are cleared.
#[wasm_bindgen(js_name = observedMask)]
pub fn observed_mask(scenario: &str) -> Result<Vec<String>, Fault> {
    let scenario = unchecked(scenario)?;
    let observed = scenario.always_observed().into_owned();
    let covers_walls = matches!(observed, Observed::Rule(_));
    let map = Scenario { grid: scenario.grid, observed: Some(observed), ..Scenario::blank() };
    let mut flags = always_observed(&map, None)?.into_iter();
    let mut mark = |symbol| {
        let is_observed = if symbol == '#' { covers_walls } else { flags.next() == Some(true) };
        if is_observed { 'o' } else { '.' }
    };
    Ok(map.grid_rows().unwrap_or_default().iter().map(|row| row.chars().map(&mut mark).collect()).collect())
}

/// The fields of view of a scenario's cameras.
#[wasm_bindgen(js_name = cameraOutlines, unchecked_return_type = "import('../types.js').CameraOutline[]")]
pub fn camera_outlines(scenario: &str) -> Result<JsValue, Fault> {
    let scenario = unchecked(scenario)?;
    to_js(&drawing::camera_outlines(scenario.grid_rows().unwrap_or_default(), &scenario))
}

/// A PRISM state's name for a small space.
#[wasm_bindgen(js_name = shortValuation)]
pub fn short_valuation(name: &str, first: &str) -> String {
    drawing::short_valuation(name, first)
}

/// The colour of each shade, and last that of infinity.
#[wasm_bindgen(js_name = colourRamp)]
pub fn colour_ramp(warm: bool, dark: bool) -> Vec<String> {
    drawing::ramp(warm, dark).iter().map(ToString::to_string).collect()
}

/// A value's index in a ramp.
#[wasm_bindgen(js_name = scaleShade)]
pub fn scale_shade(least: f64, most: f64, value: f64) -> usize {
    Span { least, most }.shade(value)
}

/// The value at a position from 0 to 1 on a scale.
#[wasm_bindgen(js_name = scaleValue)]
pub fn scale_value(least: f64, most: f64, position: f64) -> f64 {
    Span { least, most }.value_at(position)
}
