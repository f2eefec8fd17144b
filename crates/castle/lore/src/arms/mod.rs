//! Coats of arms and banners, from a tradition's stock. Light is never laid on light, nor dark on dark.

mod blazon;
mod charges;
mod drawing;
mod hue;

use escalade_base::saved::is_default;
use escalade_base::{Stream, words};
use escalade_tradition::{Arrangement, Charge, Escutcheon, Heraldry, Tincture};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Arms {
    /// The field's tincture, or the first of its two.
    pub field: Tincture,
    pub division: Option<(Division, Tincture)>,
    pub ordinary: Option<Ordinary>,
    pub charges: Option<Charges>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub escutcheon: Escutcheon,
    /// It is told in plain words, and not in the heralds'.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plain: bool,
}

/// A plain band or border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Ordinary {
    pub shape: Shape,
    pub edge: Edge,
    pub tincture: Tincture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Charges {
    pub charge: Charge,
    pub count: u8,
    pub tincture: Tincture,
    /// They lie on the ordinary, and not on the field.
    pub on_ordinary: bool,
}

words! {
    pub enum Division { PerPale, PerFess, PerBend, Quarterly, Barry, Paly, Chequy }

    pub enum Shape { Fess, Pale, Bend, Chevron, Cross, Saltire, Chief, Bordure }

    pub enum Edge { Plain, Wavy, Indented, Embattled }
}

/// Arms in the making.
struct Painter<'a> {
    heraldry: &'a Heraldry,
    stream: &'a mut Stream,
    arms: Arms,
}

impl Arms {
    pub fn devise(heraldry: &Heraldry, stream: &mut Stream) -> Arms {
        use Shape::{Bend, Bordure, Chevron, Chief, Cross, Fess, Pale, Saltire};
        let tinctures = if stream.chance(heraldry.light_field) { &heraldry.light } else { &heraldry.dark };
        let (field, escutcheon, plain) = (*stream.weighted(tinctures), heraldry.escutcheon, !heraldry.blazoned);
        let arrangement = *stream.weighted(&heraldry.arrangements);
        let arms = Arms { field, division: None, ordinary: None, charges: None, escutcheon, plain };
        let mut painter = Painter { heraldry, stream, arms };
        match arrangement {
            Arrangement::Striped => painter.stripe(),
            Arrangement::Parted => painter.part(),
            Arrangement::Plain => {}
            Arrangement::Bordered => painter.lay(&[Bordure]),
            Arrangement::Banded => painter.lay(&[Fess]),
            Arrangement::OnOrdinary => painter.lay(&[Fess, Pale, Bend, Chevron, Cross, Chief]),
            Arrangement::BesideOrdinary => painter.lay(&[Fess, Bend, Chevron, Cross, Saltire]),
        }
        if arrangement != Arrangement::Striped {
            painter.charge(matches!(arrangement, Arrangement::Banded | Arrangement::OnOrdinary));
        }
        painter.arms
    }
}

impl<'a> Painter<'a> {
    /// The tinctures that are as light or as dark as this one, and then the others.
    fn sides(&self, of: Tincture) -> [&'a [(Tincture, f64)]; 2] {
        let Heraldry { light, dark, .. } = self.heraldry;
        if light.iter().any(|&(it, _)| it == of) { [light, dark] } else { [dark, light] }
    }

    fn contrast(&mut self, with: Tincture) -> Tincture {
        let [_, others] = self.sides(with);
        *self.stream.weighted(others)
    }

    fn fellow(&mut self, of: Tincture) -> Tincture {
        let fellows: Vec<_> = self.sides(of)[0].iter().copied().filter(|&(it, _)| it != of).collect();
        *self.stream.weighted(&fellows)
    }

    /// A field of light and dark by turns, which takes an ordinary of either.
    fn stripe(&mut self) {
        self.arms.field = *self.stream.weighted(&self.heraldry.light);
        let dark = self.contrast(self.arms.field);
        self.arms.division = Some((*self.stream.pick(&[Division::Barry, Division::Paly, Division::Chequy]), dark));
        let shape = *self.stream.pick(&[Shape::Bend, Shape::Chevron, Shape::Bordure]);
        self.arms.ordinary = Some(Ordinary { shape, edge: Edge::Plain, tincture: self.fellow(dark) });
    }

    /// A field of two dark tinctures, so that a light one shows on both.
    fn part(&mut self) {
        use Division::{PerBend, PerFess, PerPale, Quarterly};
        self.arms.field = *self.stream.weighted(&self.heraldry.dark);
        let division = *self.stream.pick(&[PerPale, PerFess, PerBend, Quarterly]);
        self.arms.division = Some((division, self.fellow(self.arms.field)));
    }

    fn lay(&mut self, shapes: &[Shape]) {
        let shape = *self.stream.pick(shapes);
        let edge = match shape {
            _ if self.arms.plain => Edge::Plain,
            Shape::Fess | Shape::Chief if self.stream.chance(0.6) => *self.stream.pick(&Edge::VARIANTS[1..]),
            Shape::Pale | Shape::Bend if self.stream.chance(0.4) => Edge::Wavy,
            _ => Edge::Plain,
        };
        self.arms.ordinary = Some(Ordinary { shape, edge, tincture: self.contrast(self.arms.field) });
    }

    fn charge(&mut self, on_ordinary: bool) {
        let (Heraldry { emblems, charges, .. }, ordinary) = (self.heraldry, self.arms.ordinary);
        let count = match (ordinary.map(|ordinary| ordinary.shape), on_ordinary) {
            (Some(Shape::Cross), true) => 5,
            (Some(Shape::Cross | Shape::Saltire), false) => 4,
            (Some(Shape::Bend), false) => 2,
            (None | Some(Shape::Bordure), _) | (Some(Shape::Fess), true) if charges.is_empty() => 1,
            (None | Some(Shape::Bordure), _) => *self.stream.pick(&[1, 1, 3]),
            _ => 3,
        };
        let stock = if count == 1 { emblems.clone() } else { [&emblems[..], &charges[..]].concat() };
        let beneath = ordinary.filter(|_| on_ordinary).map_or(self.arms.field, |ordinary| ordinary.tincture);
        let charge = *self.stream.pick(&stock);
        self.arms.charges = Some(Charges { charge, count, tincture: self.contrast(beneath), on_ordinary });
    }
}
