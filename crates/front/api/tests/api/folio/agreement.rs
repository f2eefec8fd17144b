//! What is told of a castle is what is drawn of it.

use escalade_castle::Wealth;
use escalade_reports::gazetteer;
use escalade_scenery::{Ambience, Finish, Palette};
use escalade_terrain::Country;

use super::folio;

/// The plain word for a colour of heraldry.
fn called([red, green, blue]: [f32; 3]) -> &'static str {
    match () {
        () if red.min(green).min(blue) > 0.8 => "white",
        () if red.max(green).max(blue) < 0.25 => "black",
        () if red > 0.7 && green > 0.55 => "gold",
        () if green > red.max(blue) => "green",
        () if blue > 2.0 * red => "blue",
        () if red > 2.0 * blue => "red",
        () => "purple",
    }
}

#[test]
fn the_banner_is_drawn_as_it_is_told_and_only_a_whole_wall_is_called_a_ring() {
    let mut gapped = 0;
    for seed in 0..24 {
        let folio =
            folio(seed, Wealth::Middling, [Country::River, Country::Cliff, Country::Lake][(seed as usize + 2) % 3]);
        let text = gazetteer::text(&folio.castle, &folio.lore, false).markdown();
        let palette = Palette::of(&folio.castle, Ambience { livery: folio.lore.arms.livery(), ..Ambience::default() });
        let [field, charge] = [Finish::Banner, Finish::Charge].map(|it| called(palette.colour(it).to_array()));
        let colours = if field == charge { field.into() } else { format!("{field} and {charge}") };
        assert!(text.contains(&format!("with a banner of {colours}.")), "seed {seed}: {colours}");

        let is_gapped = !folio.castle.unbuilt.is_empty();
        assert!(!(is_gapped && text.contains("One ring of")), "seed {seed}");
        gapped += usize::from(text.contains("leave off where the"));
    }
    assert!(gapped > 3, "{gapped}");
}
