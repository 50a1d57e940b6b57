//! A study's plan, which one worker holds, and its requests, which any worker can answer.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};
use veilwalk_boundary::{Fault, from_js, to_js};
use veilwalk_core::{Problem, Settings, Trial};
use veilwalk_study::compare::Comparer;
use veilwalk_study::place::{Placer, SpotRanker};
use veilwalk_study::plan::{Plan, Step};
use veilwalk_study::request::{Reply, Worker};
use veilwalk_study::sweep::Sweeper;
use veilwalk_study::{Choice, CompareOptions, Conclusion, Curve, PlaceOptions, Row, Study, Vary};
use wasm_bindgen::prelude::*;

use crate::outcome::Outcome;
use crate::scene::Scene;

/// Which study to plan.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum PlanOptions {
    /// Without a trial, no observer is simulated.
    Compare {
        entropy_steps: Vec<f64>,
        trial: Option<Trial>,
    },
    Sweep(Vary),
    Place(PlaceOptions),
    RankSpots(PlaceOptions),
}

/// What a plan wants. A request is text that only an `Answerer` reads.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum PlanStep {
    Ask { id: usize, request: String },
    Working,
    Idle,
}

/// A comparison so far.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Compared<'a> {
    rivals: Vec<ComparedRow<'a>>,
    #[serde(flatten)]
    conclusion: &'a Conclusion,
    csv: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ComparedRow<'a> {
    row: &'a Row,
    outcome: Outcome<'a>,
    /// The notes that not every solve has.
    remarks: Vec<String>,
}

/// A curve so far.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Swept {
    curve: Curve,
    csv: String,
}

/// The best placement so far.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Placed<'a> {
    choice: Choice,
    /// The agent's reply, with the search's status, value, bound and gap.
    outcome: Outcome<'a>,
    /// Those that concern the search.
    notes: Vec<String>,
    /// Whether all that new cameras could see is observed already.
    adds_nothing: bool,
}

/// A plan whose result can cross the boundary.
trait Shown: Plan {
    fn shown(&self, problem: &Problem) -> Result<JsValue, Fault>;
}

impl Shown for Comparer {
    fn shown(&self, problem: &Problem) -> Result<JsValue, Fault> {
        let comparison = self.result();
        let rivals = comparison.rows().map(|row| ComparedRow {
            row,
            outcome: Outcome::new(problem, row.summary.clone(), row.evaluated.as_ref().map(|(a, b)| (a, b)), &[]),
            remarks: comparison.own_notes(row).map(|note| format!("{note:#}")).collect(),
        });
        to_js(&Compared { rivals: rivals.collect(), conclusion: &comparison.conclusion, csv: comparison.to_csv() })
    }
}

impl Shown for Sweeper {
    fn shown(&self, _: &Problem) -> Result<JsValue, Fault> {
        let curve = self.result();
        to_js(&Swept { csv: curve.to_csv(), curve })
    }
}

impl Shown for Placer {
    fn shown(&self, problem: &Problem) -> Result<JsValue, Fault> {
        let reply = self.reply();
        let outcome =
            Outcome::new(problem, reply.summary, reply.evaluated.as_ref().map(|(a, b)| (a, b)), &reply.blamed);
        to_js(&Placed { choice: self.choice(), outcome, notes: self.notes(), adds_nothing: self.adds_nothing() })
    }
}

impl Shown for SpotRanker {
    fn shown(&self, _: &Problem) -> Result<JsValue, Fault> {
        to_js(&self.result())
    }
}

/// A study under way.
#[wasm_bindgen]
pub struct Planner {
    plan: Box<dyn Shown>,
    problem: Problem,
}

#[wasm_bindgen]
impl Planner {
    /// Sets a study up, given `PlanOptions`.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &Scene, options: JsValue) -> Result<Self, Fault> {
        let problem = scene.problem()?;
        let scenario = Some(&scene.scenario);
        let settings = Settings::default();
        let plan: Box<dyn Shown> = match from_js(options)? {
            PlanOptions::Compare { entropy_steps, trial } => {
                let mut options = CompareOptions::default();
                options.entropy_steps = entropy_steps;
                options.without_observer = trial.is_none();
                options.trial = trial.unwrap_or_default();
                Box::new(Comparer::new(problem, scenario, &options)?)
            }
            PlanOptions::Sweep(vary) => Box::new(Sweeper::new(problem, vary, settings)?),
            PlanOptions::Place(options) => Box::new(Placer::new(problem, scenario, &options, settings)?),
            PlanOptions::RankSpots(options) => Box::new(SpotRanker::new(problem, scenario, &options, settings)?),
        };
        Ok(Self { plan, problem: problem.clone() })
    }

    /// Does a bounded piece of planning.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').PlanStep")]
    pub fn step(&mut self) -> Result<JsValue, Fault> {
        to_js(&match self.plan.step() {
            Step::Ask(id, request) => {
                PlanStep::Ask { id, request: serde_json::to_string(&request).map_err(Fault::new)? }
            }
            Step::Working => PlanStep::Working,
            Step::Idle => PlanStep::Idle,
        })
    }

    /// Takes an `Answerer`'s reply.
    pub fn record(&mut self, id: usize, reply: JsValue) -> Result<(), Fault> {
        self.plan.record(id, from_js(reply)?);
        Ok(())
    }

    /// About how many requests it will make in all, if that is known.
    pub fn size(&self) -> Option<usize> {
        self.plan.size()
    }

    /// The result so far: `Compared`, `Swept`, `Placed` or `RankedSpots`.
    pub fn result(&self) -> Result<JsValue, Fault> {
        self.plan.shown(&self.problem)
    }
}

/// Answers the requests about one scene, one after another.
#[wasm_bindgen]
pub struct Answerer {
    worker: Worker,
    job: Option<Study<(Option<Reply>, Worker)>>,
    /// The bits of the share of the request that is done.
    share: Arc<AtomicU64>,
}

#[wasm_bindgen]
impl Answerer {
    /// One that has solved nothing yet.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &Scene) -> Result<Self, Fault> {
        Ok(Self { worker: Worker::new(scene.problem()?), job: None, share: Arc::default() })
    }

    /// Takes up a request, in place of any that is unfinished.
    pub fn begin(&mut self, request: &str) -> Result<(), Fault> {
        self.share = Arc::default();
        let share = self.share.clone();
        let request = serde_json::from_str(request).map_err(Fault::new)?;
        self.job = Some(self.worker.clone().start(request, move |done| share.store(done.to_bits(), Relaxed)));
        Ok(())
    }

    /// Does a bounded piece of work, and returns whether more remains.
    pub fn step(&mut self) -> bool {
        self.job.as_mut().is_some_and(Study::step)
    }

    /// How much of a simulation is done. It is 0 for any other request.
    pub fn share(&self) -> f64 {
        f64::from_bits(self.share.load(Relaxed))
    }

    /// The reply, which only a `Planner` reads.
    pub fn reply(&mut self) -> Result<JsValue, Fault> {
        let (reply, worker) = self.job.take().ok_or_else(|| Fault::new("nothing was asked"))?.finish();
        self.worker = worker;
        to_js(&reply)
    }
}
