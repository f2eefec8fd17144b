//! The planner's tests. Walking and breaking generated castles is tested with `escalade-navgraph`.

mod cases;
mod drawn;
mod edits;
mod pins;
mod plans;
mod properties;
mod shares;
mod sites;
mod soak;
mod stairs;
mod walking;
