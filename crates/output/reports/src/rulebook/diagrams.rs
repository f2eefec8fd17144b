//! The rule book's diagrams. Their measures are those of the rules in force.

use escalade_battle::{Side, Tabletop};
use escalade_document::{Block, Picture};
use escalade_game::table::first;
use escalade_rules::{Missile, Rule, Rules};
use escalade_terrain::{DVec2, dvec2};

use crate::sketch::{INK, SIDES, STONE, Sketch, through};

const WIDTH: f64 = 1000.0;
/// A base.
const INCH: f64 = 32.0;

pub(super) fn named(rules: &Rules, name: &str) -> Option<Block> {
    let (caption, sketch) = match name {
        "bases" => ("A unit of eight in two ranks, and figures in contact", bases()),
        "arcs" => ("The arcs of a unit that faces up the page", arcs()),
        "charge" => ("Medium foot move and charge", charge(rules)),
        "ranges" => ("The bands of a short bow", ranges(rules)),
        "contact" => ("Only those in contact strike, and only they can fall", contact()),
        "ladder" => ("A ladder from the side, and from above", ladder()),
        _ => return None,
    };
    Some(Block::Figure(Picture::svg(caption, &sketch.finish())))
}

/// Figures in ranks, from the left of the uppermost.
fn ranks(sketch: &mut Sketch, corner: DVec2, [files, ranks]: [u32; 2], pitch: f64, side: Side) {
    for nth in 0..files * ranks {
        sketch.figure(corner + dvec2(f64::from(nth % files), f64::from(nth / files)) * pitch, pitch / 2.0, side);
    }
}

fn bases() -> Sketch {
    let mut sketch = Sketch::new(dvec2(WIDTH, 150.0));
    ranks(&mut sketch, dvec2(200.0, 70.0), [4, 2], INCH, Side::Attacker);
    sketch.arrow(dvec2(248.0, 48.0), dvec2(248.0, 10.0), INK);
    sketch.label(dvec2(290.0, 25.0), "facing");
    sketch.label(dvec2(115.0, 70.0), "first rank");
    sketch.label(dvec2(115.0, 102.0), "second rank");
    for (x, off, words) in [
        (520.0, dvec2(0.0, -INCH), "in contact"),
        (680.0, dvec2(0.8, -0.8) * INCH, "in contact"),
        (850.0, dvec2(0.0, -1.7 * INCH), "not in contact"),
    ] {
        sketch.figure(dvec2(x, 90.0), INCH / 2.0, Side::Attacker);
        sketch.figure(dvec2(x, 90.0) + off, INCH / 2.0, Side::Defender);
        sketch.label(dvec2(x, 128.0), words);
    }
    sketch
}

fn arcs() -> Sketch {
    let (mut sketch, middle) = (Sketch::new(dvec2(WIDTH, 330.0)), dvec2(500.0, 165.0));
    let rim = |degrees: i32| middle + DVec2::from_angle(f64::from(degrees - 90).to_radians()) * dvec2(155.0, 155.0);
    for (from, to, fill) in [(-70, 70, "#e4efdc"), (70, 135, "#f8ecc9"), (135, 225, "#f3d5cf"), (225, 290, "#f8ecc9")] {
        let points = [middle].into_iter().chain((from..=to).step_by(5).map(rim));
        sketch.area(&(through(points) + "z"), fill, 1.0);
    }
    ranks(&mut sketch, middle - dvec2(1.5, 0.5) * 26.0, [4, 2], 26.0, Side::Defender);
    sketch.arrow(middle - DVec2::Y * 34.0, middle - DVec2::Y * 78.0, INK);
    let names = [
        (0.0, -110.0, "front"),
        (0.0, 105.0, "rear"),
        (-255.0, 25.0, "left flank (shield side)"),
        (215.0, 25.0, "right flank"),
    ];
    for (x, y, words) in names.into_iter().chain([(175.0, -62.0, "70°"), (135.0, 128.0, "135°")]) {
        sketch.label(middle + dvec2(x, y), words);
    }
    sketch
}

fn charge(rules: &Rules) -> Sketch {
    let (mut sketch, pace) = (Sketch::new(dvec2(WIDTH, 150.0)), rules.number(Rule::MoveFootMedium));
    let reach = pace * rules.number(Rule::MoveCharge);
    ranks(&mut sketch, dvec2(130.0, 28.0), [2, 4], INCH, Side::Attacker);
    ranks(&mut sketch, dvec2(820.0, 44.0), [2, 3], INCH, Side::Defender);
    for (y, inches, words) in [(45.0, pace, "a move"), (110.0, reach, "a charge")] {
        let end = 185.0 + 615.0 * inches / reach.max(pace).max(0.1);
        sketch.arrow(dvec2(185.0, y), dvec2(end, y), SIDES.attacker);
        sketch.label(dvec2((185.0 + end) / 2.0, y - 18.0), &format!("{words}: {inches}″"));
    }
    sketch
}

fn ranges(rules: &Rules) -> Sketch {
    let (mut sketch, range) = (Sketch::new(dvec2(WIDTH, 130.0)), rules.range(Missile::ShortBow).max(0.1));
    let x = |inches: f64| 110.0 + 840.0 * (inches / range).min(1.0);
    for (third, words, fill) in [(0.0, "short", "#cfe2c2"), (1.0, "medium", "#e4efdc"), (2.0, "long", "#f8ecc9")] {
        let [from, to] = [third, third + 1.0].map(|it| range * it / 3.0);
        sketch.block(dvec2(x(from), 40.0), dvec2(x(to) - x(from), 50.0), fill);
        sketch.label(dvec2(x(to) - 100.0, 65.0), words);
        sketch.label(dvec2(x(to), 110.0), &format!("{}″", (to * 10.0).floor() / 10.0));
    }
    let near = rules.number(Rule::RangePointBlank);
    sketch.block(dvec2(x(0.0), 40.0), dvec2(x(near) - x(0.0), 50.0), "#a9cb95");
    sketch.label(dvec2(x(near / 2.0), 22.0), "point blank");
    sketch.label(dvec2(x(near), 110.0), &format!("{near}″"));
    sketch.figure(dvec2(88.0, 65.0), INCH / 2.0, Side::Defender);
    sketch
}

fn contact() -> Sketch {
    let mut sketch = Sketch::new(dvec2(WIDTH, 160.0));
    sketch.block(dvec2(452.0, 48.0), dvec2(4.0 * INCH, 2.0 * INCH), "#f8ecc9");
    ranks(&mut sketch, dvec2(500.0, 32.0), [2, 2], INCH, Side::Defender);
    ranks(&mut sketch, dvec2(404.0, 96.0), [7, 2], INCH, Side::Attacker);
    sketch.label(dvec2(770.0, 60.0), "2 strike, and 2 can fall");
    sketch.label(dvec2(770.0, 100.0), "4 strike, and 4 can fall");
    sketch.arrow(dvec2(660.0, 60.0), dvec2(590.0, 62.0), SIDES.defender);
    sketch.arrow(dvec2(660.0, 100.0), dvec2(620.0, 98.0), SIDES.attacker);
    sketch
}

fn ladder() -> Sketch {
    let mut sketch = Sketch::new(dvec2(WIDTH, 290.0));
    sketch.block(dvec2(300.0, 70.0), dvec2(90.0, 200.0), STONE);
    sketch.block(dvec2(300.0, 45.0), dvec2(16.0, 25.0), STONE);
    sketch.line([dvec2(40.0, 270.0), dvec2(460.0, 270.0)], INK, 2.0);
    sketch.ladder([dvec2(235.0, 270.0), dvec2(295.0, 50.0)], 12.0);
    for (x, y) in [(268.0, 75.0), (250.0, 140.0), (232.0, 205.0), (195.0, 253.0), (160.0, 253.0)] {
        sketch.figure(dvec2(x, y), INCH / 2.0, Side::Attacker);
    }
    sketch.figure(dvec2(335.0, 54.0), INCH / 2.0, Side::Defender);
    sketch.label(dvec2(135.0, 72.0), "only the top figure fights");
    sketch.label(dvec2(115.0, 165.0), "one to a storey");

    sketch.block(dvec2(560.0, 60.0), dvec2(400.0, 2.0 * INCH), STONE);
    sketch.ladder([dvec2(760.0, 215.0), dvec2(760.0, 124.0)], 20.0);
    ranks(&mut sketch, dvec2(728.0, 106.0), [3, 1], INCH, Side::Defender);
    ranks(&mut sketch, dvec2(744.0, 76.0), [2, 1], INCH, Side::Defender);
    sketch.figure(dvec2(760.0, 139.0), INCH / 2.0, Side::Attacker);
    sketch.label(dvec2(760.0, 38.0), "those behind can drop stones");
    sketch.label(dvec2(880.0, 150.0), "three touch him");
    sketch.label(dvec2(760.0, 240.0), "the foot");
    sketch
}

pub(super) fn first_game() -> Block {
    const SCALE: f64 = 17.0;
    let mut sketch = Sketch::new(dvec2(WIDTH, first::TABLE * SCALE + 20.0));
    let at = |along: f64, deep: f64| dvec2(296.0 + along * SCALE, 10.0 + (first::TABLE - deep) * SCALE);
    sketch.block(at(0.0, first::TABLE), DVec2::splat(first::TABLE * SCALE), "#fbf9f2");
    sketch.block(at(0.0, first::STRIP), dvec2(first::TABLE, first::STRIP) * SCALE, "#f3d5cf");
    sketch.block(at(0.0, first::WALL + 2.0), dvec2(first::TABLE, 2.0) * SCALE, STONE);
    let [foot, head] = first::STAIR;
    sketch.block(at(foot, first::WALL + 3.2), dvec2(head - foot, 1.2) * SCALE, "#e9dcc3");
    sketch.text(at(foot.midpoint(head), first::WALL + 4.2), 18.0, INK, "stair");
    for (nth, along) in first::PLACES.into_iter().enumerate() {
        sketch.disc(at(along, first::WALL - 1.0), 13.0, INK);
        sketch.text(at(along, first::WALL - 1.0), 20.0, "#fff", &Tabletop::letter(nth).to_string());
        sketch.text(at(along, first::WALL - 2.6), 18.0, INK, &format!("{along}″"));
    }
    for along in [2.5, 10.5, 18.5] {
        ranks(&mut sketch, at(along, 3.2), [4, 2], SCALE, Side::Attacker);
    }
    for along in [5.0, 15.0] {
        ranks(&mut sketch, at(along, first::WALL + 0.8), [5, 1], SCALE, Side::Defender);
    }
    sketch.label(at(-6.5, first::WALL + 1.0), &format!("the wall, {}″ in", first::WALL));
    sketch.label(at(-6.5, first::STRIP / 2.0), "the raiders' ground");
    Block::Figure(Picture::svg("The table, with one way to deploy", &sketch.finish()))
}
