//! The links between spots, and what each depends on.

use escalade_base::id;
use escalade_castle::{DoorKind, PartId, PieceId, StairKind, WardId};
use escalade_terrain::DVec2;
use smallvec::SmallVec;

use crate::{SpotId, Tenths};

id! { LaneId }
id! { FootholdId }

impl LaneId {
    /// Every plain step on open ground.
    pub const OPEN_GROUND: LaneId = LaneId(0);
    /// Every step down into a dry ditch, or up out of one.
    pub const SCRAMBLE: LaneId = LaneId(1);

    /// Whether it is one of those two.
    #[inline]
    pub fn is_ground(self) -> bool {
        self <= LaneId::SCRAMBLE
    }
}

/// One step. Each has a twin that leads back at the same cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub to: SpotId,
    pub cost: Tenths,
    pub crossing: Crossing,
}

/// A lane, and the direction that it is taken in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crossing(u16);

impl Crossing {
    pub(crate) const MOST_LANES: usize = 1 << 15;

    #[inline]
    pub fn new(lane: LaneId, inward: bool) -> Crossing {
        Crossing((lane.0 as u16) << 1 | u16::from(inward))
    }

    #[inline]
    pub fn lane(self) -> LaneId {
        LaneId(u32::from(self.0 >> 1))
    }

    /// From the lane's first end toward its second: in, or up.
    #[inline]
    pub fn is_inward(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    #[must_use]
    pub fn reversed(self) -> Crossing {
        Crossing(self.0 ^ 1)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Links that open and shut together.
#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub kind: LaneKind,
    /// It is cut once any of these has fallen.
    pub needs: SmallVec<[PartId; 3]>,
    /// The spots of each file, from the one stood on before it to the one beyond. Ground and floors have none.
    pub files: Vec<Vec<SpotId>>,
}

impl Lane {
    /// The spots before it (outside, or below), file by file.
    pub fn mouths(&self) -> impl Iterator<Item = SpotId> + '_ {
        self.files.iter().map(|file| file[0])
    }

    /// The spots beyond it (inside, or above), file by file.
    pub fn exits(&self) -> impl Iterator<Item = SpotId> + '_ {
        self.files.iter().map(|file| file[file.len() - 1])
    }

    /// The spots of its middle file.
    pub fn middle(&self) -> &[SpotId] {
        &self.files[self.files.len() / 2]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneKind {
    OpenGround,
    Scramble,
    /// The steps across one floor, or from one floor on to the next.
    Floor,
    Doorway,
    Door {
        part: PartId,
        kind: DoorKind,
    },
    Stair {
        part: PartId,
        kind: StairKind,
        trip_step: bool,
    },
    /// Down only while its gate is open or broken.
    Drawbridge {
        gate: PartId,
    },
    /// Open only while a ladder, rope or siege tower stands there. Each link climbs about a storey.
    Climb(FootholdId),
    /// Over a wet ditch, once it has been filled.
    Causeway,
    /// Over the rubble, once this wall has fallen.
    Breach(PartId),
}

impl LaneKind {
    /// Whether it is through a gate or a portcullis.
    #[inline]
    pub fn is_gate(self) -> bool {
        matches!(self, LaneKind::Door { kind: DoorKind::Gate | DoorKind::Portcullis, .. })
    }
}

/// A place where a wall can be climbed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Foothold {
    pub id: FootholdId,
    pub lane: LaneId,
    pub foot: SpotId,
    /// The spot on the walk that a climber steps on to.
    pub head: SpotId,
    pub height_m: f64,
    pub outward: DVec2,
    pub wall: PieceId,
    /// The ward that it leads into.
    pub ward: WardId,
    /// The hoarding that overhangs it.
    pub hoarding: Option<PartId>,
    /// The nearest crossing of the wet ditch that lies before it.
    pub causeway: Option<LaneId>,
}
