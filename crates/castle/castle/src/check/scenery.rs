//! Furniture, props, plots and trails.

use escalade_base::Result;

use super::{Check, each, space};
use crate::{Furnishing, Scenery};

impl Check<'_> {
    pub(super) fn scenery(&self, scenery: &Scenery) -> Result<()> {
        each("props", &scenery.props, |_, prop| {
            prop.floor.map_or(Ok(()), |id| self.names_floor("floor", id))?;
            self.furnishing(&prop.thing)
        })?;
        each("plots", &scenery.plots, |_, plot| self.space.polygon("outline", &plot.outline))?;
        scenery.trails.iter().try_for_each(|trail| self.space.line("trails", trail))
    }

    pub(super) fn furnishing(&self, furnishing: &Furnishing) -> Result<()> {
        self.space.points("centre", &[furnishing.centre])?;
        space::direction("facing", furnishing.facing)?;
        space::width("width_m", furnishing.width_m)?;
        space::width("depth_m", furnishing.depth_m)
    }
}
