//! The captain, who takes up whichever trade the fight calls for.

use escalade_base::Stream;
use escalade_battle::{Kind, Objective, Seat, Side};

use crate::Commander;
use crate::burglary::{Raiders, Watch};
use crate::field::FieldCaptain;
use crate::hold::Castellan;
use crate::sally::Sallier;
use crate::storm::Stormer;

#[derive(Clone)]
pub enum Captain {
    /// He has not yet seen the fight.
    Summoned(Stream),
    Storming(Stormer),
    Holding(Castellan),
    InTheField(FieldCaptain),
    Sallying(Sallier),
    Burgling(Raiders),
    Watching(Watch),
}

impl Captain {
    fn take_up(&mut self, seat: &Seat<'_, '_>) {
        let (Captain::Summoned(stream), None) = (&*self, &seat.site().table) else { return };
        let is_at_walls = seat.site().castle().is_some() && matches!(seat.kind(), Kind::Assault | Kind::Raid);
        *self = match seat.side() {
            _ if matches!(seat.before().objective, Some(Objective::Wreck { .. })) => {
                Captain::Sallying(Sallier::default())
            }
            Side::Attacker if seat.before().burglary.is_some() => Captain::Burgling(Raiders::default()),
            Side::Defender if seat.before().burglary.is_some() => Captain::Watching(Watch::default()),
            _ if !is_at_walls => Captain::InTheField(FieldCaptain::new(stream.clone())),
            Side::Attacker => Captain::Storming(Stormer::new(seat, stream.clone())),
            Side::Defender => Captain::Holding(Castellan::new(seat)),
        };
    }

    /// Himself under each plan that he could follow from here, with its name. The first is as he is.
    pub fn alternatives(&mut self, seat: &Seat<'_, '_>) -> Vec<(&'static str, Captain)> {
        self.take_up(seat);
        let others: Vec<_> = match self {
            Captain::Summoned(_) | Captain::Sallying(_) | Captain::Burgling(_) | Captain::Watching(_) => Vec::new(),
            Captain::Storming(one) => {
                one.plans(seat).into_iter().map(|(name, c)| (name, Captain::Storming(c))).collect()
            }
            Captain::Holding(one) => one.plans(seat).into_iter().map(|(name, c)| (name, Captain::Holding(c))).collect(),
            Captain::InTheField(one) => {
                one.plans(seat).into_iter().map(|(name, c)| (name, Captain::InTheField(c))).collect()
            }
        };
        [("keep to the plan", self.clone())].into_iter().chain(others).collect()
    }
}

impl Commander for Captain {
    fn command(&mut self, seat: &mut Seat<'_, '_>) {
        if let Some(table) = &seat.site().table {
            return crate::table::command(seat, table);
        }
        self.take_up(seat);
        match self {
            Captain::Summoned(_) => {}
            Captain::Storming(captain) => captain.command(seat),
            Captain::Holding(captain) => captain.command(seat),
            Captain::InTheField(captain) => captain.command(seat),
            Captain::Sallying(captain) => captain.command(seat),
            Captain::Burgling(captain) => captain.command(seat),
            Captain::Watching(captain) => captain.command(seat),
        }
    }
}
