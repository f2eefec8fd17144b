//! Step 7: the routes, stairs and buildings within the walls.

mod buildings;
mod listed;
mod plots;
mod ranges;
mod stairs;
mod streets;
mod ways;
mod yard;

pub use buildings::{OF_A_SEAT, Pattern};
pub use listed::{Doors, complete};
pub use stairs::{stair_again, stair_near};

use crate::draft::{Draft, Fit};

pub fn fill(draft: &mut Draft) -> Fit<()> {
    let yards = &mut ways::open_yards(draft)?;
    if !draft.brief.ruin {
        ranges::place(draft, yards)?;
    }
    stairs::to_every_walk(draft, yards)?;
    if !draft.brief.ruin {
        buildings::grandest(draft, yards)?;
    }
    streets::lay_where_due(draft, yards);
    stairs::further(draft, yards);
    buildings::the_rest(draft, yards);
    stairs::tower_doors(draft, yards);
    if draft.brief.borough && !draft.brief.ruin {
        streets::line(draft, &mut yards[0]);
    }
    Ok(())
}
