//! The players' pages. Nothing here may read the lore's secrets.

use escalade_adventure::{Adventure, RoughPlan, Setting, in_feet};
use escalade_base::Stream;
use escalade_base::text::capitalised;
use escalade_castle::Castle;
use escalade_document::{Block, Picture, Section, Text};
use escalade_lore::{NeighbourKind, Office};
use escalade_terrain::{Bounds, DVec2, dvec2};

use crate::gazetteer;
use crate::sketch::{INK, Sketch, through};

const PAGE: DVec2 = dvec2(1040.0, 820.0);

pub(super) fn all(setting: &Setting, adventure: &Adventure) -> Vec<Block> {
    let handout = |id: &str, title: &str, blocks| {
        Block::Section(Section {
            id: id.into(),
            badge: None,
            title: title.into(),
            note: Some("handout".into()),
            blocks,
        })
    };
    let (plan, letter) = (&adventure.rough_plan, &adventure.letter);
    let drawing = sketched(setting.castle(), plan, &mut setting.seed.stream("sketch"));
    vec![
        handout("known", &format!("What everyone knows of {}", setting.castle().name), commonly_known(setting)),
        handout("sketch", &plan.title, vec![Block::Figure(Picture::svg("Drawn from memory", &drawing))]),
        handout("letter", &letter.title, vec![Block::Quote((&letter.text).into())]),
    ]
}

fn commonly_known(setting: &Setting) -> Vec<Block> {
    let (castle, lore) = (setting.castle(), &setting.lore);
    let view = gazetteer::text(castle, lore, true).blocks.into_iter().find_map(|block| match block {
        Block::Quote(view) => Some(Block::Quote(in_feet(&view.plain()).into())),
        _ => None,
    });
    let is_public = |office| matches!(office, Office::Castellan | Office::Steward | Office::Captain | Office::Porter);
    let people = lore.household.iter().filter(|person| is_public(person.office)).map(|person| {
        let office = person.called.clone().unwrap_or_else(|| person.office.to_string());
        Text::strong(&person.name) + format!(", the {office}. {}", person.manner)
    });
    let neighbours = lore.neighbours.iter().filter(|it| it.kind != NeighbourKind::Village).map(|it| {
        let what = match (it.kind, &it.lord) {
            (NeighbourKind::Foe, Some(lord)) => format!("the castle of {lord}, an enemy"),
            (_, Some(lord)) => format!("the castle of {lord}, a friend"),
            _ => "the market town".into(),
        };
        let far =
            if it.km == 0 { "at its foot".into() } else { in_feet(&format!("{} km to the {}", it.km, it.bearing)) };
        Text::strong(&it.name) + format!(", {what}, is {far}.")
    });
    let mut blocks = Vec::from_iter(view);
    blocks.push(Block::paragraph(&lore.history));
    blocks.push(Block::paragraph(Text::strong("They are saying:") + " " + &lore.rumour.said));
    blocks.push(Block::List(people.chain(neighbours).collect()));
    blocks
}

/// In a hand that is none too steady, with north up.
fn sketched(castle: &Castle, plan: &RoughPlan, stream: &mut Stream) -> String {
    let ground: Bounds = castle.walled_bounds().grown(9.0);
    let scale = ((PAGE - dvec2(60.0, 130.0)) / ground.size()).min_element();
    let on_page = |at: DVec2| dvec2(PAGE.x / 2.0, PAGE.y / 2.0 - 40.0) + (at - ground.centre()) * dvec2(scale, -scale);
    let mut sketch = Sketch::new(PAGE);
    sketch.block(DVec2::ZERO, PAGE, "#f3e9d2");
    let mut outline = |sketch: &mut Sketch, corners: &[DVec2], style: &str| {
        let mut points = Vec::new();
        for (nth, &from) in corners.iter().enumerate() {
            let (from, to) = (on_page(from), on_page(corners[(nth + 1) % corners.len()]));
            let steps = (from.distance(to) / 34.0).ceil().max(1.0);
            let shaken = |step| {
                from.lerp(to, f64::from(step) / steps) + dvec2(stream.between(-3.0, 3.0), stream.between(-3.0, 3.0))
            };
            points.extend((0..steps as u32).map(shaken));
        }
        sketch.path(&(through(points) + "z"), &format!(r##"stroke="#4a3824" stroke-linecap="round" {style}"##));
    };
    for ward in castle.wards.iter().filter(|ward| castle.has_wall(ward.id)) {
        outline(&mut sketch, ward.outline.points(), r#"stroke-width="5""#);
    }
    for (id, _) in &plan.pieces {
        outline(&mut sketch, castle.piece(*id).footprint.points(), r##"stroke-width="3" fill="#eadcbc""##);
    }
    let mut written: Vec<DVec2> = Vec::new();
    for (id, words) in plan.pieces.iter().filter_map(|(id, words)| Some((id, words.as_ref()?))) {
        let mut at = on_page(castle.piece(*id).footprint.centroid());
        while written.iter().any(|other| (at - *other).abs().cmplt(dvec2(110.0, 24.0)).all()) {
            at.y += 12.0;
        }
        written.push(at);
        sketch.text(at, 25.0, INK, words);
    }
    let notes: Vec<String> = plan.notes.iter().map(|note| capitalised(note)).collect();
    sketch.text(dvec2(PAGE.x / 2.0, PAGE.y - 45.0), 28.0, INK, &notes.join(". "));
    sketch.arrow(dvec2(48.0, 110.0), dvec2(52.0, 50.0), "#4a3824");
    sketch.text(dvec2(52.0, 30.0), 25.0, INK, "N");
    sketch.finish()
}
