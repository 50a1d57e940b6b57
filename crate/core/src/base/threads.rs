//! Shares work with the other threads of the rayon pool that the caller runs in. Outside a pool, and in a browser, the
//! caller does all of it. Work is always cut up in the same way, so no result depends on the number of threads.

use std::panic::resume_unwind;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::job::{Job, pause};

/// Whether there are other threads to share work with.
pub fn has_helpers() -> bool {
    #[cfg(not(target_family = "wasm"))]
    return rayon::current_thread_index().is_some() && rayon::current_num_threads() > 1;
    #[cfg(target_family = "wasm")]
    false
}

/// Works on each of some parts, perhaps on several at once. The results are in the order of the parts.
pub fn map<P: Send, T: Send>(parts: impl Iterator<Item = P>, work: impl Fn(P) -> T + Sync) -> Vec<T> {
    let parts: Vec<P> = parts.collect();
    #[cfg(not(target_family = "wasm"))]
    if has_helpers() && parts.len() > 1 {
        use rayon::prelude::*;
        return parts.into_par_iter().with_max_len(1).map(&work).collect();
    }
    parts.into_iter().map(work).collect()
}

/// A job for whichever thread takes it first. If this is dropped, the job ends at its next pause.
pub struct Offered<T>(Arc<Mutex<Progress<T>>>);

struct Progress<T> {
    untaken: Option<Job<T>>,
    /// The result, or the panic of another thread.
    ended: Option<std::thread::Result<T>>,
}

impl<T: Send + 'static> Offered<T> {
    /// Offers a job to the other threads, if there are any.
    pub fn new(job: Job<T>) -> Self {
        let offered = Self(Arc::new(Mutex::new(Progress { untaken: None, ended: None })));
        offered.offer(job);
        offered
    }

    fn offer(&self, job: Job<T>) {
        self.lock().untaken = Some(job);
        #[cfg(not(target_family = "wasm"))]
        if has_helpers() {
            let shared = Arc::downgrade(&self.0);
            rayon::spawn(move || {
                let owner = || shared.upgrade().map(Self);
                let Some(mut job) = owner().and_then(|owner| owner.lock().untaken.take()) else { return };
                let run = || {
                    while shared.strong_count() > 0 && job.step() {}
                    (shared.strong_count() > 0).then(|| job.finish())
                };
                let ended = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).transpose();
                owner().into_iter().zip(ended).for_each(|(owner, ended)| owner.lock().ended = Some(ended));
            });
        }
    }

    /// Works on the job on this thread, unless another has taken it. Once `is_called_away` holds, it is offered again.
    pub async fn take_on(&self, is_called_away: impl Fn() -> bool) {
        let Some(mut job) = self.lock().untaken.take() else { return };
        while !is_called_away() {
            if !job.step() {
                let result = job.finish();
                return self.lock().ended = Some(Ok(result));
            }
            pause().await;
        }
        self.offer(job);
    }

    /// Whether its result is there.
    pub fn has_ended(&self) -> bool {
        self.lock().ended.is_some()
    }

    /// Does the job, or helps the other threads until one of them has.
    pub async fn result(self) -> T {
        self.take_on(|| false).await;
        loop {
            if let Some(ended) = self.lock().ended.take() {
                return ended.unwrap_or_else(|panic| resume_unwind(panic));
            }
            #[cfg(not(target_family = "wasm"))]
            if rayon::yield_now() != Some(rayon::Yield::Executed) {
                std::thread::sleep(std::time::Duration::from_micros(50));
            }
            pause().await;
        }
    }

    fn lock(&self) -> MutexGuard<'_, Progress<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
