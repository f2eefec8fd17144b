use escalade_castle::Wealth;
use escalade_mesh::{BirdsEye, Palette, birds_eye};
use escalade_scenery::{Ambience, Light, Season};
use proptest::prelude::*;

use crate::samples::{any, breach, cases, plain};

fn small() -> BirdsEye {
    BirdsEye { width_px: 240, bearing_deg: None, palette: Palette::Colour, ambience: Ambience::default() }
}

proptest! {
    #![proptest_config(cases(3))]

    #[test]
    fn any_castle_is_painted_from_any_side(seed in 0..10_000_u64, bearing_deg in 0.0..360.0) {
        let picture = birds_eye(&any(seed), &BirdsEye { bearing_deg: Some(bearing_deg), ..small() }).unwrap();
        prop_assert!((picture.bearing_deg - bearing_deg).abs() < 0.01);
        let paper = picture.pixels[0];
        prop_assert!(picture.pixels.iter().filter(|&&pixel| pixel != paper).count() > picture.pixels.len() / 2);
        let read = png::Decoder::new(std::io::Cursor::new(picture.png())).read_info().unwrap();
        prop_assert_eq!(read.info().size(), (240, picture.height_px));
    }
}

#[test]
fn it_changes_with_damage_and_with_nothing_else() {
    let mut castle = plain(1, Wealth::Middling);
    let whole = birds_eye(&castle, &small()).unwrap();
    assert!(whole == birds_eye(&castle, &small()).unwrap());
    breach(&mut castle);
    assert!(whole != birds_eye(&castle, &small()).unwrap());
}

#[test]
fn black_and_white_has_no_colour_and_a_title_stays_text() {
    let picture =
        birds_eye(&plain(2, Wealth::Poorest), &BirdsEye { palette: Palette::BlackAndWhite, ..small() }).unwrap();
    assert!(picture.pixels.iter().all(|&[red, green, blue]| red == green && green == blue));
    assert!(picture.svg("<b> & Co").contains("<title>&lt;b&gt; &amp; Co</title>"));
}

#[test]
fn a_width_past_the_limit_is_refused() {
    let fault = birds_eye(&plain(2, Wealth::Poorest), &BirdsEye { width_px: 9000, ..small() }).unwrap_err();
    assert!(fault.remedy.contains("5000"));
}

#[test]
fn night_is_darker_than_day_and_snow_is_brighter() {
    let castle = plain(1, Wealth::Middling);
    let [night, day, winter] =
        [(Light::Night, Season::Summer), (Light::Day, Season::Summer), (Light::Day, Season::Winter)].map(
            |(light, season)| {
                let ambience = Ambience { light, season, ..Ambience::default() };
                let picture = birds_eye(&castle, &BirdsEye { ambience, ..small() }).unwrap();
                picture.pixels.iter().flatten().map(|&channel| u64::from(channel)).sum::<u64>()
            },
        );
    assert!(night < day && day < winter, "{night}, {day}, {winter}");
}
