//! The shapes of things.

use escalade_castle::{Furnishing, FurnishingKind};
use escalade_scenery::{Palette, Shape, Solid, size_m, solids};
use escalade_terrain::{Climate, DVec2};
use strum::VariantArray;

/// One kind at many places, and so in all its variants.
fn samples(kind: FurnishingKind) -> Vec<Vec<Solid>> {
    let (size_m, palette) = (size_m(&kind.to_string()), Palette::wild(Climate::Temperate));
    let at = |x: u32| {
        let centre = DVec2::new(x.into(), 7.0);
        Furnishing { kind, centre, facing: DVec2::Y, width_m: size_m.x, depth_m: size_m.y }
    };
    (0..40).map(|x| solids(&at(x), &palette)).collect()
}

#[test]
fn every_kind_has_a_shape_and_most_have_several() {
    let mut varied = 0;
    for &kind in FurnishingKind::VARIANTS {
        let samples = samples(kind);
        assert!(samples.iter().all(|solids| !solids.is_empty()), "{kind}");
        let is_sound = |it: &Solid| it.foot.is_finite() && it.size.is_finite() && it.size.min_element() >= 0.0;
        assert!(samples.iter().flatten().all(is_sound), "{kind}");
        varied += usize::from(samples.iter().any(|solids| *solids != samples[0]));
    }
    assert!(varied >= 120, "{varied}");
}

#[test]
fn what_gives_cover_is_high_enough_to_crouch_behind() {
    let is_low = |solids: &Vec<Solid>| solids.iter().all(|it| it.shape == Shape::Stain || it.top_m() < 0.5);
    let covering = FurnishingKind::VARIANTS.iter().filter(|kind| kind.is_bulky() || kind.is_tree());
    let low: Vec<_> = covering.filter(|&&kind| samples(kind).iter().any(is_low)).collect();
    assert!(low.is_empty(), "{low:?}");
}
