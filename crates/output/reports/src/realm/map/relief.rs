//! Tints by height, lit from the north-west. This is the map's one picture of pixels.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use escalade_map::Bitmap;
use escalade_map::draw::{Svg, num};
use escalade_realm::Realm;
use escalade_terrain::{Bounds, Climate, DVec3, Noise, dvec3};

const MOST_PIXELS: f64 = 4.2e6;
/// From the lowest land to the highest.
const TINTS: [(f64, [f64; 3]); 6] = [
    (0.0, [204.0, 214.0, 160.0]),
    (0.08, [219.0, 220.0, 166.0]),
    (0.24, [230.0, 217.0, 163.0]),
    (0.5, [216.0, 190.0, 143.0]),
    (0.78, [205.0, 186.0, 163.0]),
    (1.0, [244.0, 240.0, 232.0]),
];
/// What the lowlands lean toward, and how far.
const ARID: (DVec3, f64) = (dvec3(238.0, 212.0, 158.0), 0.85);
const BOREAL: (DVec3, f64) = (dvec3(196.0, 208.0, 194.0), 0.75);
const SUN: DVec3 = dvec3(-0.53, 0.53, 0.662);
const SUNLIT: DVec3 = dvec3(255.0, 250.0, 226.0);
const SHADED: DVec3 = dvec3(66.0, 62.0, 78.0);
/// Low country is not tinted as if it were mountains.
const LEAST_RELIEF_M: f64 = 700.0;

pub fn draw(svg: &mut Svg, realm: &Realm, page: Bounds) {
    let world = realm.bounds();
    let pixel_m = (world.size().element_product() / page.size().element_product().min(MOST_PIXELS)).sqrt();
    let coarse = realm.survey.heights(world);
    let (low, high) = coarse.extremes();
    let (low_m, relief_m) = (f64::from(low), f64::from(high - low).max(LEAST_RELIEF_M));
    let heights = coarse.resampled(world.grown(pixel_m / 2.0), pixel_m);
    // Watercolour never dries evenly.
    let blots = Noise::new(&realm.seed.stream("map"), "blots", 70.0 * pixel_m, 3);
    let blots = escalade_terrain::Grid::over(world, 6.0 * pixel_m, |point| 1.0 + 0.022 * blots.at(point));

    let (leaning, how_far) = match realm.climate {
        Climate::Temperate => (DVec3::ZERO, 0.0),
        Climate::Arid => ARID,
        Climate::Boreal => BOREAL,
    };
    let (columns, rows) = (heights.columns - 2, heights.rows - 2);
    let mut pixels = Vec::with_capacity(3 * columns * rows);
    for cell in (1..=rows).rev().flat_map(|row| (1..=columns).map(move |column| row * (columns + 2) + column)) {
        let rise = |step: usize| f64::from(heights.values[cell + step] - heights.values[cell - step]) / (2.0 * pixel_m);
        let slope = escalade_terrain::dvec2(rise(1), rise(columns + 2));
        // Gentle slopes are steepened most, or the lowlands would be blank.
        let facing = (-slope * (1.25 + 0.3 / (0.09 + slope.length()))).extend(1.0).normalize();
        let light = facing.dot(SUN) - SUN.z;
        let share = (f64::from(heights.values[cell]) - low_m) / relief_m;
        let tint = tint(share).lerp(leaning, how_far * (1.0 - share.clamp(0.0, 1.0))) * blots.at(heights.point(cell));
        let colour =
            if light > 0.0 { tint.lerp(SUNLIT, 1.7 * light) } else { tint.lerp(SHADED, (-0.8 * light).min(0.7)) };
        pixels.extend(colour.to_array().map(|channel| channel as u8));
    }
    let jpeg = Bitmap { width: columns as u32, height: rows as u32, rgb: pixels }.jpeg();
    let [x, y, width, height] = [page.min.x, page.min.y, page.size().x, page.size().y].map(num);
    svg.write(format_args!(
        r#"<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" href="data:image/jpeg;base64,{}"/>"#,
        STANDARD.encode(jpeg)
    ));
}

fn tint(share: f64) -> DVec3 {
    let above = TINTS[1..TINTS.len() - 1].iter().take_while(|(from, _)| *from < share).count();
    let [(from, low), (to, high)] = [TINTS[above], TINTS[above + 1]];
    DVec3::from(low).lerp(high.into(), ((share - from) / (to - from)).clamp(0.0, 1.0))
}
