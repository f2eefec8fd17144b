//! What sieges cost to fight. It is reckoned and not timed, so that any machine gives the same adventure.

use escalade_castle::Castle;
use escalade_game::Verdict;

/// For choosing the armies, and for measuring the stakes. A million is about a second and a quarter of one core.
pub(crate) const FOR_BALANCE: u64 = 6_000_000;
pub(crate) const FOR_STAKES: u64 = 20_000_000;

/// In turns of one man, each of which costs more where there are more wards to find a way through.
pub(crate) fn work(castle: &Castle, verdicts: &[Verdict]) -> u64 {
    /// What the days between its bouts come to.
    const DAYS: u64 = 4_000;
    verdicts.iter().map(|verdict| verdict.figure_turns + DAYS).sum::<u64>() * (1 + castle.wards.len() as u64)
}
