//! A policy with its measures, from which Python takes the parts that it is asked for.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use veilwalk::{Evaluation, Policy, State};
use veilwalk_cli::figure_file::FigureFormat;
use veilwalk_cli::files::chain_format;
use veilwalk_cli::output::Outputs;
use veilwalk_core::observe::{Ending, Sampler};
use veilwalk_figure::{Layer, MapOptions, StageChoice};

use crate::error::{Result, from_python, to_python};
use crate::world::World;

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Report {
    #[pyo3(get)]
    pub world: World,
    pub inner: Arc<veilwalk::Report>,
}

type Bytes<'py> = Bound<'py, PyBytes>;

/// The most steps of a sampled run.
const LONGEST_RUN: usize = 10_000_000;

/// The bytes of a figure's file, in the format that its path names.
#[pyfunction]
pub fn figure_file(py: Python<'_>, svg: String, path: PathBuf) -> Result<Bytes<'_>> {
    Ok(PyBytes::new(py, &py.detach(|| FigureFormat::of(&path)?.render(svg))?))
}

impl Report {
    pub fn new(world: World, inner: veilwalk::Report) -> Self {
        Self { world, inner: Arc::new(inner) }
    }

    fn shown(&self) -> Result<(&Policy, &Evaluation)> {
        let why = self.inner.summary.explanation.as_ref().map(ToString::to_string).unwrap_or_default();
        Ok(self.inner.shown().with_context(|| format!("this result has no policy. {why}"))?)
    }
}

#[pymethods]
impl Report {
    fn summary(&self, py: Python) -> Result<Py<PyAny>> {
        to_python(py, &self.inner.summary)
    }

    fn report(&self, py: Python) -> Result<Py<PyAny>> {
        to_python(py, &*self.inner)
    }

    fn text(&self) -> String {
        veilwalk_cli::text::result(&self.inner)
    }

    #[getter]
    fn state_count(&self) -> usize {
        self.inner.problem.mdp().state_count()
    }

    #[getter]
    fn stages(&self) -> Option<&[String]> {
        self.inner.problem.stages().map(|stages| stages.descriptions())
    }

    fn policy_entries<'py>(&self, py: Python<'py>) -> Result<([usize; 3], Bytes<'py>, Bytes<'py>)> {
        let (policy, problem) = (self.shown()?.0, &self.inner.problem);
        let (shape, indices, values) = py.detach(|| self.world.numbering().map(|own| own.entries(problem, policy)))?;
        let indices: Vec<u8> = indices.into_iter().flat_map(u64::to_ne_bytes).collect();
        let values: Vec<u8> = values.into_iter().flat_map(f64::to_ne_bytes).collect();
        Ok((shape, PyBytes::new(py, &indices), PyBytes::new(py, &values)))
    }

    /// Under a mission, the state and the stage of a run that has entered a state of the world, from an earlier state
    /// or at its start.
    fn enter(&self, earlier: Option<State>, name: &str) -> Option<(State, usize)> {
        let (problem, stages) = (&self.inner.problem, self.inner.problem.stages()?);
        let mdp = problem.mdp();
        let is_it = |&next: &State| stages.origin(next).is_some_and(|origin| stages.world().state_name(origin) == name);
        let next = match earlier {
            None => problem.task().initial.iter().map(|&(state, _)| state).find(is_it),
            Some(state) if state >= mdp.state_count() => None,
            Some(state) => mdp.actions(state).flat_map(|action| mdp.transitions(action)).map(|(q, _)| q).find(is_it),
        }?;
        Some((next, stages.stage(next)?))
    }

    fn figure(&self, py: Python, subject: Option<String>, layer: &str, stage: Option<usize>) -> Result<String> {
        let (mut options, problem) = (MapOptions::of(&self.inner.summary), &self.inner.problem);
        options.layer = match layer {
            "visits" => Layer::Visits,
            "leak" => Layer::Leak,
            _ => return Err(anyhow!("the layer is \"visits\" or \"leak\", not {layer:?}").into()),
        };
        let stages = self.stages().map_or(0, <[String]>::len);
        options.stages = match stage {
            None => StageChoice::Each,
            Some(stage) if stage < stages => StageChoice::Only(stage),
            Some(stage) => return Err(anyhow!("there is no stage {stage}: the problem has {stages} stages").into()),
        };
        options.subject = subject.or(options.subject);
        Ok(py.detach(|| veilwalk_figure::map(self.world.scenario(), problem, self.inner.shown(), &options))?)
    }

    /// The states of one run, by their names in the world.
    fn sample_run(&self, py: Python, seed: u64) -> Result<Vec<&str>> {
        let (policy, problem) = (self.shown()?.0, &self.inner.problem);
        let run = py.detach(|| Sampler::new(problem, policy).run(seed, 0, LONGEST_RUN));
        if run.ending == Ending::Cut {
            return Err(anyhow!("the run had not ended after {LONGEST_RUN} steps").into());
        }
        let (world, places) = (problem.world(), run.states.into_iter().filter_map(|state| problem.place(state)));
        Ok(places.map(|place| world.state_name(place)).collect())
    }

    /// Writes the policy's Markov chain, and returns notes.
    fn save_chain(&self, py: Python, path: PathBuf) -> Result<Vec<String>> {
        let policy = self.shown()?.0;
        py.detach(|| {
            let chain = self.world.scenario().export_chain(&self.inner.problem, policy, chain_format(&path))?;
            let mut outputs = Outputs::new(&[]);
            let notes = outputs.add_exported(&path, chain)?;
            outputs.commit()?;
            Ok(notes)
        })
    }

    /// The same policy under the summary that it had, for a result that was pickled.
    #[staticmethod]
    fn restored(py: Python, world: &World, summary: &Bound<PyAny>, weights: Option<Vec<f64>>) -> Result<Self> {
        let summary = from_python(summary)?;
        py.detach(|| {
            let problem = world.build()?;
            let policy = weights.map(|weights| Policy::from_weights(&problem, weights)).transpose()?;
            let evaluation = policy.as_ref().map(|policy| veilwalk::evaluate(&problem, policy)).transpose()?;
            Ok(Self::new(world.clone(), veilwalk::Report::from_parts(&problem, summary, policy.zip(evaluation))))
        })
    }

    fn weights(&self) -> Option<Vec<f64>> {
        self.inner.shown().map(|(policy, _)| policy.probabilities().to_vec())
    }
}
