//! Table pace, and what a quick question implies.

use escalade_rules::{Book, Cover, Height, Place, Rule, Rules, Situation};

#[test]
fn table_pace_changes_no_modifier_die_armour_or_morale() {
    let table = Rules::standard().at_table_pace();
    let fixed =
        ["shock.", "melee.", "missile.", "quality.", "die.", "armour.", "hits.", "morale.", "caltrops.", "spikes."];
    let changed: Vec<_> = Book::get().figures().filter(|it| table.number(it.rule) != it.standard).collect();
    assert!(changed.len() > 10);
    for figure in changed {
        assert!(!fixed.iter().any(|stem| figure.id.starts_with(stem)), "{}", figure.id);
    }
}

#[test]
fn the_grid_has_whole_dice_that_never_fall_with_more_figures_or_edge() {
    let table = Rules::standard().at_table_pace();
    for (figures, edge) in (1..70).flat_map(|figures| (-12..8).map(move |edge| (figures, edge))) {
        let dice = table.dice(figures, edge);
        assert!(dice >= 100 && dice.is_multiple_of(100), "{figures} at {edge}");
        assert!(table.dice(figures + 1, edge) >= dice && table.dice(figures, edge + 1) >= dice, "{figures} at {edge}");
    }
    assert_eq!([table.dice(0, 0), table.dice(3, 2), table.dice(23, 2)], [0, 400, 3200]);
}

#[test]
fn a_house_rule_holds_at_table_pace() {
    let own = Rules::standard().with_house_rules(b"'base.melee' = -1").unwrap().at_table_pace();
    assert_eq!([own.whole(Rule::BaseMelee), own.whole(Rule::BaseShock)], [-1, 0]);
}

#[test]
fn a_ladder_implies_a_wall_unless_the_question_says_otherwise() {
    let ask = |flags: &[(&str, &str)]| Situation::from_quick_question(&Rules::standard(), flags).unwrap();
    let (climb, implied) = ask(&[("attacker", "1 ladder")]);
    assert_eq!(
        (climb.target.place, climb.target.cover, climb.height),
        (Place::WallWalk, Cover::Battlements, Height::Below)
    );
    assert_eq!(implied.len(), 4);
    assert_eq!(ask(&[("attacker", "1 ladder"), ("target", "3"), ("height", "level")]).0.height, Height::Level);
    assert_eq!(ask(&[("attacker", "3"), ("target", "1 ladder")]).0.height, Height::Above);
    assert!(ask(&[("attacker", "3"), ("target", "3")]).1.is_empty());
}
