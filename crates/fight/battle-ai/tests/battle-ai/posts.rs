//! The garrison's posts, on walls that have been broken.

use std::fmt;

use escalade_base::Seed;
use escalade_battle::{Battle, Event, Goal, Kind, Order, Scribe, Seat, Side, UnitId, Unrecorded};
use escalade_battle_ai::Level;
use escalade_castle::PieceKind;
use escalade_navgraph::SpotId;

use crate::fights::{army, build, plain_castle, setup};

#[derive(Default)]
struct Errands(Vec<(UnitId, SpotId)>);

impl Scribe for Errands {
    fn note(&mut self, side: Side, order: &Order, why: fmt::Arguments<'_>, _: &[Event]) {
        if let (Side::Defender, &Order::Move { unit, goal: Goal::Spot(to), .. }) = (side, order)
            && why.to_string().starts_with("ladders threaten")
        {
            self.0.push((unit, to));
        }
    }
}

#[test]
fn a_post_that_is_cut_off_is_not_sent_where_it_cannot_go() {
    let site = build(&plain_castle(1));
    let castle = site.castle().unwrap();
    let towers = castle.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Tower { .. }));
    let mut setup = setup(Kind::Assault, army("saxons", 200), army("saxons", 60));
    setup.before.damage = towers.flat_map(|it| castle.parts_of(it.id)).map(|it| (it.id, it.hit_points)).collect();

    let stream = Seed::from(1).stream("test");
    let mut battle = Battle::new(&site, &setup, stream.fork("dice"));
    let mut captains = escalade_battle::BySide::new(|_| Level::Captain.commander(stream.clone()));
    let mut sent = 0;
    while battle.state().ending.is_none() && battle.state().turn < 20 {
        let (side, mut errands) = (battle.state().pending.side, Errands::default());
        captains[side].command(&mut Seat::pending(&mut battle, &mut errands));
        let mut quiet = Unrecorded;
        let mut seat = Seat::pending(&mut battle, &mut quiet);
        for (unit, to) in errands.0 {
            let Some(men) = seat.unit(unit).filter(|men| !men.last_turn.moved) else { continue };
            let from: Vec<_> = seat.spots(men).collect();
            assert!(seat.nearest(unit, &from, to).is_some(), "{unit:?} has no way in turn {}", seat.turn());
            sent += 1;
        }
        let _ = seat.give(&Order::Done, format_args!(""));
    }
    assert!(sent > 0);
}
