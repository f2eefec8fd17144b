//! Arms in the heralds' words.

use escalade_base::text::{capitalised, listed};
use escalade_castle::Colour;

use super::{Arms, Charge, Charges, Division, Edge, Shape, Tincture};
use crate::prose::{a, spelt};

impl Arms {
    /// Such as "Azure, a chevron between three mullets or".
    pub fn blazon(&self) -> String {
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
        listed(&self.chief_tinctures().map(|tincture| tincture.hue().colour).collect::<Vec<_>>())
    }

    /// The same colours, to paint banners with.
    pub fn livery(&self) -> [Colour; 2] {
        let tinctures = [self.field, self.chief_tinctures().last().unwrap_or(self.field)];
        tinctures.map(|tincture| tincture.hue().paint.parse().expect("a tincture's paint is a colour"))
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
    fn blazon(self) -> String {
        if self.charge == Charge::Roundel { self.named() } else { format!("{} {}", self.named(), self.tincture) }
    }

    fn named(self) -> String {
        let (noun, after) = match self.charge {
            Charge::Roundel => (self.tincture.hue().roundel.to_owned(), ""),
            Charge::CrossPaty => ("cross".to_owned(), " paty"),
            Charge::FleurDeLis => ("fleur".to_owned(), "-de-lis"),
            Charge::Eagle => ("eagle".to_owned(), " displayed"),
            other => (other.to_string(), ""),
        };
        let ending = match noun.as_str() {
            "cross" => "es",
            "torteau" => "x",
            _ => "s",
        };
        if self.count == 1 { a(&noun) + after } else { format!("{} {noun}{ending}{after}", spelt(self.count.into())) }
    }
}
