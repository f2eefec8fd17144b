//! Where the props, plants, fields and trails go.

mod fields;
mod plants;
mod room_for;
mod taken;
mod trades;
mod trails;
mod walks;
mod war;
mod yard;

use escalade_castle::{Castle, Scenery};
pub use plants::wild_plants;
use room_for::Placer;
pub use war::{Siege, besiege, scar, siege_ground, strike_camp};

/// Makes a castle's scenery, in place of any that it had.
pub fn dress(castle: &mut Castle) {
    let stream = castle.seed.stream("scenery");
    let mut scenery = Scenery::default();
    if !castle.facts.ruin {
        let wards = castle.wards.iter().map(Some).chain([None]);
        scenery.trails = wards.flat_map(|ward| trails::tread(castle, ward)).collect();
        scenery.plots = fields::plough(castle, &stream);
    }
    let mut placer = Placer::new(castle, scenery, stream.clone());
    if castle.facts.ruin {
        plants::overgrow(&mut placer);
    } else {
        yard::fill(&mut placer);
        walks::arm(&mut placer);
    }
    plants::sow(&mut placer);
    castle.scenery = Some(placer.scenery);
}

/// Dresses a castle that was saved before there was scenery.
pub fn complete(castle: &mut Castle) {
    if castle.scenery.is_none() {
        dress(castle);
    }
}

/// Gives an edited castle the scenery of the old one, wherever the edit has changed nothing.
pub fn carry_over(old: &Castle, new: &mut Castle) {
    let mut fresh = old.clone();
    dress(&mut fresh);
    dress(new);
    if old.scenery.is_some() && new.scenery == fresh.scenery {
        return new.scenery.clone_from(&old.scenery);
    }
    let (kept, made, ground) = (old.scenery(), fresh.scenery(), &new.terrain);
    // What is in the old one but would not be made for it was put there by hand, or by a siege.
    let added = kept.props.iter().filter(|prop| prop.floor.is_none() && !made.props.contains(prop));
    let is_clear = |at| !ground.is_wet(at) && !new.pieces.iter().any(|piece| piece.footprint.contains(at));
    let added: Vec<_> = added.filter(|prop| is_clear(prop.thing.centre)).cloned().collect();
    if let Some(scenery) = new.scenery.as_mut().filter(|_| old.scenery.is_some()) {
        scenery.props.retain(|prop| kept.props.contains(prop) || !made.props.contains(prop));
        scenery.props.extend(added);
    }
}
