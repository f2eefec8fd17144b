//! Threads to build and paint with. The core starts none, so the program may lend its own. They change no result.

use std::sync::{Mutex, OnceLock};

/// Calls a job once with each number below a count, in any order, and returns when all are done.
type Lender = fn(usize, &(dyn Fn(usize) + Sync));

static LENDER: OnceLock<Lender> = OnceLock::new();

/// Names what runs several jobs at once. Only the first call counts.
pub fn borrow_from(lender: Lender) {
    LENDER.get_or_init(|| lender);
}

/// What a job gives for each number below `count`, in their order.
pub fn each<T: Send + Sync>(count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let Some(run) = LENDER.get() else { return (0..count).map(job).collect() };
    let results: Vec<OnceLock<T>> = (0..count).map(|_| OnceLock::new()).collect();
    run(count, &|nth| _ = results[nth].set(job(nth)));
    results.into_iter().map(|result| result.into_inner().expect("every job is run")).collect()
}

pub fn both<A: Send, B: Send>(one: impl FnOnce() -> A + Send, other: impl FnOnce() -> B + Send) -> (A, B) {
    let (mut first, mut second) = (None, None);
    let jobs: [Box<dyn FnOnce() + Send>; 2] = [Box::new(|| first = Some(one())), Box::new(|| second = Some(other()))];
    let jobs = jobs.map(|job| Mutex::new(Some(job)));
    each(2, |nth| jobs[nth].lock().ok().and_then(|mut job| job.take()).map(|job| job()));
    drop(jobs);
    first.zip(second).expect("every job is run")
}
