//! Studies for the npm package, which runs them step by step on one thread and gets the command line's JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;
use veilwalk::Progress;
use veilwalk::study::{CompareOptions, PlaceOptions, Study, Vary};
use veilwalk_boundary::{Fault, to_js, to_json};
use veilwalk_study::Watched;
use wasm_bindgen::prelude::*;

use crate::measure::policy_table;
use crate::scene::Scene;
use crate::search::settings;

/// How far a study has come.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StudyProgress {
    /// How many solves have begun.
    solves: usize,
    #[serde(flatten)]
    latest: Progress,
}

/// Options come as text, since only then are unknown keys refused.
fn options<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let value: serde_json::Value = serde_json::from_str(text).map_err(Fault::new)?;
    serde_json::from_value(value).map_err(|error| Fault::new(format!("in the options: {error}")))
}

/// A study under way.
#[wasm_bindgen]
pub struct Job(Study<Result<String, Fault>>);

#[wasm_bindgen]
impl Job {
    /// The comparison, with some policies of the user's own, each a name and a policy's text.
    pub fn compare(
        scene: &Scene,
        tolerance: Option<f64>,
        trial: &str,
        entropy_steps: &str,
        names: Vec<String>,
        policies: Vec<String>,
    ) -> Result<Self, Fault> {
        let problem = scene.problem()?.clone();
        let mut given = CompareOptions::default();
        given.settings = settings(tolerance)?;
        given.trial = options(trial)?;
        given.entropy_steps = options(entropy_steps)?;
        for (name, text) in names.into_iter().zip(policies) {
            given.policies.push((name, policy_table(&text)?.to_complete_policy(&problem)?.0));
        }
        let study = Study::compare(&problem, Some(&scene.scenario), &given)?;
        Ok(Self(study.map(move |comparison| to_json(&comparison.report(&problem)))))
    }

    /// The simulated observer of a policy's text, or of the optimum.
    pub fn observe(scene: &Scene, tolerance: Option<f64>, trial: &str, policy: Option<String>) -> Result<Self, Fault> {
        let problem = scene.problem()?;
        let trial = options(trial)?;
        let study = match policy {
            Some(text) => {
                let policy = policy_table(&text)?.to_complete_policy(problem)?;
                Study::observe(&veilwalk::study::evaluate_given(problem, policy)?, trial)
            }
            None => Study::solve(problem, settings(tolerance)?).then(move |solved| Study::observe(&solved, trial)),
        };
        Ok(Self(study.map(|watched: veilwalk::Result<Watched>| to_json(&watched?))))
    }

    /// The least information against a limit.
    pub fn sweep(scene: &Scene, tolerance: Option<f64>, vary: &str) -> Result<Self, Fault> {
        let study = Study::sweep(scene.problem()?, Vary::from(vary), settings(tolerance)?)?;
        Ok(Self(study.map(|curve| to_json(&curve))))
    }

    /// The best placement, given `PlaceOptions`.
    pub fn place(scene: &Scene, tolerance: Option<f64>, what: &str) -> Result<Self, Fault> {
        let what: PlaceOptions = options(what)?;
        let study = Study::place(scene.problem()?, Some(&scene.scenario), &what, settings(tolerance)?)?;
        Ok(Self(study.map(|placement| to_json(&placement))))
    }

    /// Does a bounded piece of work, and returns whether more remains.
    pub fn step(&mut self) -> bool {
        self.0.step()
    }

    /// Ends the work. The remaining steps sum up what there is.
    pub fn stop(&mut self) {
        self.0.stop();
    }

    /// How far it has come.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').StudyProgress")]
    pub fn progress(&self) -> Result<JsValue, Fault> {
        to_js(&StudyProgress { solves: self.0.solves(), latest: self.0.progress() })
    }

    /// The result. It frees the job.
    pub fn finish(self) -> Result<String, Fault> {
        self.0.finish()
    }
}
