//! Arms in words: the heralds', or plain ones.

use escalade_base::text::{capitalised, listed};
use escalade_castle::Colour;
use escalade_tradition::{Charge, Escutcheon, Tincture};

use super::hue::hue;
use super::{Arms, Charges, Division, Edge, Shape};
use crate::prose::{a, spelt};

impl Arms {
    /// What to head the blazon with.
    pub fn called(&self) -> &'static str {
        match self.escutcheon {
            _ if !self.plain => "Arms",
            Escutcheon::Shield | Escutcheon::Round => "Shield",
            Escutcheon::Pointed | Escutcheon::Ragged => "Banner",
        }
    }

    /// Such as "Azure, a chevron between three mullets or", or "A black raven, on gold".
    pub fn blazon(&self) -> String {
        if self.plain {
            return self.plainly();
        }
        let field = match self.division {
            None => self.field.to_string(),
            Some((division @ (Division::Barry | Division::Paly), other)) => {
                format!("{division} of six {} and {other}", self.field)
            }
            Some((division, other)) => format!("{} {} and {other}", division.to_string().replace('-', " "), self.field),
        };
        capitalised(&match self.bearings() {
            Some(bearings) => format!("{field}, {bearings}"),
            None => field,
        })
    }

    /// Its two chief tinctures as anyone would call them: "blue and gold".
    pub fn colours(&self) -> String {
        listed(&self.chief_tinctures().map(|tincture| hue(tincture).colour).collect::<Vec<_>>())
    }

    /// The same colours, to paint banners with.
    pub fn livery(&self) -> [Colour; 2] {
        let tinctures = [self.field, self.chief_tinctures().last().unwrap_or(self.field)];
        tinctures.map(|tincture| hue(tincture).paint.parse().expect("a tincture's paint is a colour"))
    }

    fn plainly(&self) -> String {
        let first = hue(self.field).colour;
        let field = match self.division.map(|(division, other)| (division, hue(other).colour)) {
            None => first.to_owned(),
            Some((Division::PerPale, other)) => format!("halves of {first} and {other}"),
            Some((Division::PerFess, other)) => format!("{first} above {other}"),
            Some((Division::PerBend, other)) => format!("{first} and {other} parted slantwise"),
            Some((Division::Quarterly, other)) => format!("quarters of {first} and {other}"),
            Some((Division::Barry, other)) => format!("bars of {first} and {other}"),
            Some((Division::Paly, other)) => format!("stripes of {first} and {other}"),
            Some((Division::Chequy, other)) => format!("checks of {first} and {other}"),
        };
        let band = self.ordinary.map(|ordinary| {
            let noun = match ordinary.shape {
                Shape::Fess => "band",
                Shape::Pale => "pillar",
                Shape::Bend => "sash",
                Shape::Chevron => "gable",
                Shape::Cross => "cross",
                Shape::Saltire => "slanting cross",
                Shape::Chief => "head band",
                Shape::Bordure => "border",
            };
            (ordinary.shape, format!("a {} {noun}", hue(ordinary.tincture).colour))
        });
        capitalised(&match (band, self.charges) {
            (None, None) => format!("plain {field}"),
            (None, Some(charges)) => format!("{}, on {field}", charges.plainly()),
            (Some((_, band)), None) => format!("{band}, on {field}"),
            (Some((_, band)), Some(it)) if it.on_ordinary => format!("{band} bearing {}, on {field}", it.plainly()),
            (Some((Shape::Bordure, band)), Some(it)) => format!("{} on {field}, within {band}", it.plainly()),
            (Some((_, band)), Some(it)) => format!("{band} between {}, on {field}", it.plainly()),
        })
    }

    fn chief_tinctures(&self) -> impl Iterator<Item = Tincture> {
        let others =
            [self.division.map(|(_, it)| it), self.ordinary.map(|it| it.tincture), self.charges.map(|it| it.tincture)];
        [self.field].into_iter().chain(others.into_iter().flatten().next())
    }

    fn bearings(&self) -> Option<String> {
        let Some(ordinary) = self.ordinary else { return self.charges.map(Charges::blazon) };
        let bare = match ordinary.edge {
            Edge::Plain => format!("a {}", ordinary.shape),
            edge => format!("a {} {edge}", ordinary.shape),
        };
        let whole = format!("{bare} {}", ordinary.tincture);
        let Some(charges) = self.charges else { return Some(whole) };
        // A tincture that two things share is said once, after the second.
        let shared = charges.tincture == ordinary.tincture && charges.charge != Charge::Roundel;
        Some(match ordinary.shape {
            _ if charges.on_ordinary => format!("on {whole} {}", charges.blazon()),
            Shape::Bordure if shared => format!("{} within {whole}", charges.named()),
            Shape::Bordure => format!("{} within {whole}", charges.blazon()),
            _ => format!("{} between {}", if shared { bare } else { whole }, charges.blazon()),
        })
    }
}

impl Charges {
    fn plainly(self) -> String {
        let (noun, after) = match self.charge {
            Charge::Mullet => ("star".to_owned(), ""),
            Charge::Roundel => ("disc".to_owned(), ""),
            Charge::Annulet => ("ring".to_owned(), ""),
            Charge::Cinquefoil => ("rosette".to_owned(), ""),
            Charge::CrossPaty => ("cross".to_owned(), ""),
            Charge::FleurDeLis => ("lily flower".to_owned(), ""),
            Charge::Escallop => ("shell".to_owned(), ""),
            Charge::Martlet => ("swallow".to_owned(), ""),
            Charge::Garb => ("bundle".to_owned(), " of wheat"),
            Charge::PoloSticks => ("pair".to_owned(), " of polo sticks"),
            other => (other.to_string(), ""),
        };
        self.counted(&format!("{} {noun}", hue(self.tincture).colour)) + after
    }

    fn counted(self, noun: &str) -> String {
        let ending = match noun.rsplit(' ').next() {
            Some("cross") => "es",
            Some("torteau") => "x",
            _ => "s",
        };
        if self.count == 1 { a(noun) } else { format!("{} {noun}{ending}", spelt(self.count.into())) }
    }

    fn blazon(self) -> String {
        if self.charge == Charge::Roundel { self.named() } else { format!("{} {}", self.named(), self.tincture) }
    }

    fn named(self) -> String {
        let (noun, after) = match self.charge {
            Charge::Roundel => (hue(self.tincture).roundel.to_owned(), ""),
            Charge::CrossPaty => ("cross".to_owned(), " paty"),
            Charge::FleurDeLis => ("fleur".to_owned(), "-de-lis"),
            Charge::Eagle => ("eagle".to_owned(), " displayed"),
            Charge::PoloSticks => ("pair".to_owned(), " of polo sticks"),
            other => (other.to_string(), ""),
        };
        self.counted(&noun) + after
    }
}
