//! Runs a plan, on as many threads as the caller's pool has.
//!
//! The plan is asked for requests until it is idle or has its [`Plan::width`] outstanding, and only then gets the reply to
//! the oldest. So it sees the same replies in the same order, however many threads work them out.
//!
//! The playground's driver, `www/engine/plans.js`, spreads the same requests over its workers.

use std::collections::VecDeque;

use veilwalk_core::Problem;
use veilwalk_core::job::{Job, pause};
use veilwalk_core::threads::Offered;

use crate::Study;
use crate::plan::{Plan, Step};
use crate::request::{Reply, Request, Worker};
use crate::run::Runner;

impl<T: Send + 'static> Study<T> {
    /// Runs a plan about a problem.
    pub(crate) fn of(problem: &Problem, mut plan: impl Plan<Output = T> + Send + 'static) -> Self {
        let mut worker = Worker::new(problem);
        Self::new(|runner| async move {
            worker.prepare(&runner).await;
            let mut outstanding = Outstanding { requests: VecDeque::new(), runner: runner.clone() };
            loop {
                let has_room = !runner.is_stopped() && outstanding.requests.len() < plan.width();
                match if has_room { plan.step() } else { Step::Idle } {
                    Step::Ask(id, request) => {
                        if let Some((value, bound)) = plan.value_and_bound() {
                            runner.post(value, bound);
                        }
                        outstanding.add(id, request, worker.clone());
                    }
                    Step::Working => {}
                    Step::Idle => {
                        let Some((id, answer)) = outstanding.oldest().await else { break };
                        if let Some((reply, warmed)) = answer {
                            worker = warmed;
                            plan.record(id, reply);
                        }
                    }
                }
                if !runner.is_stopped() {
                    pause().await;
                }
            }
            plan.result()
        })
    }
}

/// A reply, and the worker as the request left it. A request that is stopped may have none.
type Answer = Option<(Reply, Worker)>;

/// The requests whose replies the plan has yet to get, oldest first.
struct Outstanding {
    requests: VecDeque<(usize, Offered<Answer>)>,
    runner: Runner,
}

impl Outstanding {
    fn add(&mut self, id: usize, request: Request, mut worker: Worker) {
        let runner = self.runner.clone();
        let job = Job::new(async move {
            let reply = if runner.is_stopped() { None } else { worker.answer(request, &runner, drop).await };
            reply.map(|reply| (reply, worker))
        });
        self.requests.push_back((id, Offered::new(job)));
    }

    /// Waits for the oldest request's answer. Meanwhile it works on those that no other thread has taken.
    async fn oldest(&mut self) -> Option<(usize, Answer)> {
        let (id, oldest) = self.requests.pop_front()?;
        oldest.take_on(|| false).await;
        for (_, later) in self.requests.iter().take_while(|_| !oldest.has_ended()) {
            later.take_on(|| oldest.has_ended()).await;
        }
        Some((id, oldest.result().await))
    }
}
