//! Lends the core threads for the steps of one castle or picture.
//!
//! They are not rayon's. A castle would wait there behind a forecast, and a thread that waited for a step could take
//! up a fight at the very castle that it was building.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{Builder, scope};

/// Over all callers, so that a batch does not start threads for each of its castles at once.
static HELPERS: AtomicUsize = AtomicUsize::new(0);

/// Gives its helpers back even if a job panics, since the server goes on.
struct Hired(usize);

impl Drop for Hired {
    fn drop(&mut self) {
        HELPERS.fetch_sub(self.0, Relaxed);
    }
}

/// The caller works too, so the jobs are done even if no thread can be had.
pub fn lend(count: usize, job: &(dyn Fn(usize) + Sync)) {
    let (next, cores) = (AtomicUsize::new(0), rayon::current_num_threads());
    let work = || std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&nth| nth < count).for_each(job);
    let hire =
        |_: &usize| HELPERS.fetch_update(Relaxed, Relaxed, |busy| (busy + 1 < cores).then_some(busy + 1)).is_ok();
    let hired = Hired((1..count).take_while(hire).count());
    scope(|scope| {
        (0..hired.0).for_each(|_| drop(Builder::new().spawn_scoped(scope, work)));
        work();
    });
}
