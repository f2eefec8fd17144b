//! The lore of castles that no seed would give.

use escalade_api::folio::{Commission, Folio};
use escalade_castle::PieceKind;
use escalade_lore::{Office, Place, WayInKind};
use escalade_planner::plan::{Plan, PlanPiece};
use escalade_reports::gazetteer;

const TOWER_HOUSE: &str = "piece = [{ kind = 'keep', at = [0, 0], size = [12, 9], height = 15 }]";
const LONE_WALL: &str =
    "ward = [{ corners = [[-30, 0], [30, 0]], open = true }]\npiece = [{ kind = 'gate', at = [0, 0] }]";
const WARD: &str = "ward = [{ corners = [[-30, -30], [30, -30], [30, 30], [-30, 30]] }]";
const NO_KEEP: &str = "piece = [{ kind = 'gate', type = 'gatehouse', at = [0, -30] }]";
const TWO_KEEPS: &str = "piece = [{ kind = 'gate', at = [0, -30] }, { kind = 'keep', at = [-12, 8], name = 'Castor' },
    { kind = 'keep', at = [12, 8], name = 'Pollux' }]";

fn built(lines: &[&str], seed: u64) -> Folio {
    let plan = Plan::read(format!("fill = []\nmoat = 'none'\n{}", lines.join("\n")).as_bytes()).unwrap();
    Commission::default().build_plan(&plan, &seed.into()).unwrap()
}

fn told(folio: &Folio) -> String {
    gazetteer::text(&folio.castle, &folio.lore, false).markdown()
}

#[test]
fn a_castle_with_no_keep_or_two_or_no_ward_is_told_of_as_it_is() {
    let cases: [(&[&str], &[&str], &[&str]); 4] = [
        (&[TOWER_HOUSE], &["tower house", "unbars the door"], &["battlements links", "1 ward"]),
        (&[LONE_WALL], &["all the way round, and has no towers"], &["the Keep", "he keep"]),
        (&[WARD, NO_KEEP], &["Gatehouse"], &["the Keep", "he keep"]),
        (&[WARD, TWO_KEEPS], &["Castor", "Pollux", "shares the sky"], &["the Keep"]),
    ];
    for (lines, said, unsaid) in cases {
        for seed in 0..3 {
            let folio = Folio::open(&built(lines, seed).save()).unwrap();
            let (text, lore) = (told(&folio), &folio.lore);
            said.iter().for_each(|words| assert!(text.contains(words), "{lines:?} lacks `{words}`"));
            unsaid
                .iter()
                .for_each(|words| assert!(!text.replace("keeper", "").contains(words), "{lines:?}: `{words}`"));
            assert!(
                lore.secrets.ways_in.len() >= 2 && lore.secrets.ways_in.iter().all(|it| it.kind != WayInKind::Cart)
            );
            let has_a_window = lore.secrets.ways_in.iter().any(|it| it.kind == WayInKind::Window);
            assert!(has_a_window || lines != [TOWER_HOUSE], "{lines:?}");
            assert!(lore.secrets.patrols.iter().all(|patrol| patrol.stops.len() > 1), "{lines:?}");
        }
    }
}

#[test]
fn an_edit_renames_in_every_sentence_brings_a_smith_and_rehouses_a_lord() {
    let old = built(&[WARD, TWO_KEEPS], 1);
    let home = old.castle.refuge().name.clone().unwrap();
    let place_of = |plan: &Plan| plan.pieces.iter().position(|piece| piece.name.as_ref() == Some(&home)).unwrap();

    let mut plan = Plan::of(&old.castle);
    let place = place_of(&plan);
    plan.pieces[place].name = Some("Orion".into());
    let renamed = old.edit(&plan).unwrap();
    assert_eq!(told(&renamed), told(&old).replace(&home, "Orion"));

    let mut plan = Plan::of(&old.castle);
    let smithy = serde_json::json!({ "kind": "building", "use": "smithy", "at": [-18, -16] });
    plan.pieces[place] = serde_json::from_value::<PlanPiece>(smithy).unwrap();
    let new = Folio::open(&old.edit(&plan).unwrap().save()).unwrap();
    assert!(!told(&new).contains(&home) && new.lore.services.armourer.is_some());
    let (was, is) = (&old.lore.household, &new.lore.household);
    assert!(was.iter().zip(is).all(|(was, is)| (&was.name, &was.manner) == (&is.name, &is.manner)));
    assert!(is[was.len()..].iter().any(|person| person.office == Office::Smith));
    let is_in_a_keep = |place: Place| matches!(place.piece(&new.castle).unwrap().kind, PieceKind::Keep { .. });
    assert!(is_in_a_keep(is[0].by_night));
}
