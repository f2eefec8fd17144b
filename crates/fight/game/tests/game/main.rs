//! Whole fights, through the public interface.

mod beaten;
mod cases;
mod climates;
mod orders;
mod parley;
mod records;
mod sieges;
mod works;
