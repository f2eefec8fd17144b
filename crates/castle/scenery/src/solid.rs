//! The few shapes that every thing is made of.

use escalade_terrain::{DVec2, DVec3};

use crate::Finish;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Shape {
    Box,
    /// A box with soft edges, such as a cushion.
    Pad,
    /// An upright cylinder.
    Drum,
    /// A drum that bulges.
    Cask,
    Ball,
    Cone,
    /// Two slopes that meet along its axis.
    Ridge,
    /// A cylinder that lies along its axis.
    Rod,
    /// Pointed at both ends, such as a leaf or a boat.
    Lens,
    /// A soft mound with an uneven edge.
    Heap,
    /// A stone with flat faces.
    Rock,
    /// A mark with no thickness, which a model leaves out.
    Stain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    pub shape: Shape,
    pub finish: Finish,
    /// The middle of its underside.
    pub foot: DVec3,
    /// A unit vector.
    pub axis: DVec2,
    /// Along its axis, across it, and upward.
    pub size: DVec3,
    /// The rise for each metre east and north, if it leans.
    pub slope: DVec2,
    /// It stands for the inside of what lies under it, such as the water in a trough.
    pub is_sunk: bool,
    /// It is cloth with a woven pattern.
    pub is_figured: bool,
}

impl Solid {
    /// The height of its top, at its middle.
    pub fn top_m(&self) -> f64 {
        self.foot.z + self.size.z
    }
}
