//! What each tabletop can take.

use strum::{Display, EnumString, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Preset {
    /// Whatever reads Universal VTT.
    #[default]
    Any,
    Foundry,
    /// The same, but a pack is a module for versions 12 and 13.
    #[strum(serialize = "foundry-module")]
    FoundryModule,
    #[strum(serialize = "foundry-module-14")]
    FoundryModule14,
    Roll20,
    Owlbear,
    /// For tablets and old graphics cards.
    #[strum(serialize = "4096")]
    Small,
}

/// The sizes of square that are tried, best first.
const PIXELS: [u32; 8] = [100, 70, 50, 40, 35, 30, 25, 20];

impl Preset {
    pub const LEAST_PIXELS: u32 = PIXELS[PIXELS.len() - 1];

    pub fn is_module(self) -> bool {
        matches!(self, Preset::FoundryModule | Preset::FoundryModule14)
    }

    pub(crate) fn is_foundry(self) -> bool {
        self == Preset::Foundry || self.is_module()
    }

    /// The most pixels along a side of the picture.
    pub fn longest_side(self) -> u32 {
        match self {
            Preset::Owlbear => 8192,
            Preset::Small => 4096,
            _ => 16_383,
        }
    }

    /// The largest picture file.
    pub fn megabytes(self) -> Option<usize> {
        match self {
            Preset::Roll20 => Some(10),
            Preset::Owlbear => Some(24),
            _ => None,
        }
    }

    /// The size of square that its importer takes for granted.
    pub(crate) fn native_pixels(self) -> u32 {
        if self == Preset::Roll20 { 70 } else { PIXELS[0] }
    }

    /// The sizes of square to try for a map so many squares long, best first.
    pub(crate) fn pixels(self, squares: u32) -> impl Iterator<Item = u32> {
        PIXELS
            .into_iter()
            .filter(move |&pixels| pixels <= self.native_pixels() && pixels * squares <= self.longest_side())
    }

    /// Whether its importer takes an open portal for a window. The others take it for an open door.
    pub(crate) fn has_windows(self) -> bool {
        self.is_foundry() || self == Preset::Roll20
    }

    /// Whether the map may meet Foundry's importer of Universal VTT, which takes every picture to be square.
    pub(crate) fn is_square(self) -> bool {
        !matches!(self, Preset::Roll20 | Preset::Owlbear)
    }
}
