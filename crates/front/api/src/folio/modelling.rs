//! The choices that only models have.

use escalade_mesh::{Detail, Kit, Showpiece};

/// How a castle is modelled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Modelling {
    pub detail: Detail,
    pub printing: Printing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Printing {
    Whole(Showpiece),
    Kit(Kit),
}

impl Default for Printing {
    fn default() -> Self {
        Printing::Whole(Showpiece::default())
    }
}
