//! Arms drawn 200 units wide and 240 high.

use escalade_tradition::{Escutcheon, Tincture};

use super::charges::figure;
use super::hue::hue;
use super::{Arms, Charges, Division, Edge, Ordinary, Shape};

const INK: &str = "#1c1814";

impl Arms {
    /// A whole SVG that takes the size it is given.
    pub fn svg(&self) -> String {
        let division = self.division.map(|(division, tincture)| filled(&division.outline(), tincture));
        let (edge, shape) = (outline(self.escutcheon), self.ordinary.map(|ordinary| ordinary.shape));
        let ordinary = self.ordinary.map(|ordinary| ordinary.drawn(edge, self.charges));
        let charges = self.charges.map(|charges| charges.drawn(shape, self.escutcheon));
        // Several may stand in one page, where those that share an id must share an outline.
        let kind = self.escutcheon;
        let painting: String =
            [Some(filled(edge, self.field)), division, ordinary, charges].into_iter().flatten().collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 200 240\">\
             <clipPath id=\"shield-{kind}\"><path d=\"{edge}\"/></clipPath>\
             <linearGradient id=\"sheen\" x2=\"1\" y2=\"0.7\"><stop stop-color=\"#fff\" stop-opacity=\"0.2\"/>\
             <stop offset=\"0.45\" stop-color=\"#fff\" stop-opacity=\"0\"/>\
             <stop offset=\"1\" stop-opacity=\"0.18\"/></linearGradient>\
             <g clip-path=\"url(#shield-{kind})\" stroke=\"{INK}\" stroke-width=\"1.4\" stroke-linejoin=\"round\">{painting}</g>\
             <path d=\"{edge}\" fill=\"url(#sheen)\" stroke=\"{INK}\" stroke-width=\"4\"/></svg>"
        )
    }
}

fn outline(escutcheon: Escutcheon) -> &'static str {
    match escutcheon {
        Escutcheon::Shield => "M3 3H197V112C197 178 150 219 100 237C50 219 3 178 3 112Z",
        Escutcheon::Round => "M3 110A97 97 0 1 1 197 110A97 97 0 1 1 3 110Z",
        Escutcheon::Pointed => "M3 3H197V188L100 237L3 188Z",
        Escutcheon::Ragged => "M3 3H197V222L176 202L152 237L128 206L104 230L78 204L50 236L28 203L3 226Z",
    }
}

fn filled(outline: &str, tincture: Tincture) -> String {
    format!("<path d=\"{outline}\" fill=\"{}\" fill-rule=\"evenodd\"/>", hue(tincture).paint)
}

impl Division {
    /// What the second tincture covers.
    fn outline(self) -> String {
        let block = |x: i32, y: i32, width: i32, height: i32| format!("M{x} {y}h{width}v{height}h-{width}z");
        match self {
            Division::PerPale => block(100, 0, 100, 240),
            Division::PerFess => block(0, 112, 200, 130),
            Division::PerBend => "M0 0L200 220V240H0Z".to_owned(),
            Division::Quarterly => block(100, 0, 100, 112) + &block(0, 112, 100, 130),
            Division::Barry => [39, 117, 195].map(|y| block(0, y, 200, if y == 195 { 45 } else { 39 })).concat(),
            Division::Paly => [34, 100, 166].map(|x| block(x, 0, 33, 240)).concat(),
            Division::Chequy => (1..30).step_by(2).map(|n| block(n % 5 * 40, n / 5 * 40, 40, 40)).collect(),
        }
    }
}

impl Ordinary {
    /// `edge` is the outline of the whole.
    fn drawn(self, edge: &str, charges: Option<Charges>) -> String {
        let band = |placing: &str, half_width: i32| {
            let lower = if self.edge == Edge::Embattled { Edge::Plain } else { self.edge };
            let (top, bottom) = (self.edge.run(1), lower.run(-1));
            let outline = format!("M-180 -{half_width}{top}V{half_width}{bottom}Z");
            format!("<g transform=\"{placing}\">{}</g>", filled(&outline, self.tincture))
        };
        let outline = match self.shape {
            Shape::Fess if charges.is_some_and(|it| it.count == 1) => return band("translate(100 110)", 47),
            Shape::Fess => return band("translate(100 110)", 29),
            Shape::Pale => return band("translate(100 110)rotate(90)", 32),
            Shape::Bend => return band("translate(100 110)rotate(47.7)", 28),
            Shape::Chief => format!("M-80 74{}V0H-80Z", self.edge.run(1)),
            Shape::Chevron => "M100 62L210 172V240L100 130L-10 240V172Z".to_owned(),
            Shape::Cross => "M77 0H123V82H200V128H123V240H77V128H0V82H77Z".to_owned(),
            Shape::Saltire => {
                "M-9-9H17L100 82L183-9H209V19L126 110L209 201V257L100 138L-9 257V201L74 110L-9 19Z".to_owned()
            }
            Shape::Bordure => {
                let line = |paint: &str, width: u32| {
                    format!("<path d=\"{edge}\" fill=\"none\" stroke=\"{paint}\" stroke-width=\"{width}\"/>")
                };
                return line(INK, 41) + &line(hue(self.tincture).paint, 38);
            }
        };
        filled(&outline, self.tincture)
    }
}

impl Edge {
    /// A line 360 long, to the right (1) or the left (−1).
    fn run(self, way: i32) -> String {
        let steps = |across: i32| across * way;
        match self {
            Edge::Plain => format!("h{}", steps(360)),
            Edge::Wavy => format!("q{} {} {} 0t{} 0", steps(15), steps(-11), steps(30), steps(30)).repeat(6),
            Edge::Indented => format!("l{0} {1} {0} {2}", steps(15), steps(-10), steps(10)).repeat(12),
            Edge::Embattled => format!("h{0}v-11h{1}v11h{0}", steps(10), steps(20)).repeat(9),
        }
    }
}

impl Charges {
    fn drawn(self, ordinary: Option<Shape>, escutcheon: Escutcheon) -> String {
        let figure = figure(self.charge);
        let ink = if self.tincture == Tincture::Sable { "#a39a8c" } else { INK };
        // The outline goes under the paint, which hides the seam between two halves.
        let layers = [
            format!("<path d=\"{}\" fill=\"none\" stroke-width=\"3.4\"/>", figure.body),
            format!(
                "<path d=\"{}Z\" fill=\"{1}\" fill-rule=\"evenodd\" stroke=\"{1}\" stroke-width=\"0.8\"/>",
                figure.body,
                hue(self.tincture).paint
            ),
            format!("<path d=\"M0 0{}\" fill=\"none\" stroke=\"{ink}\"/>", figure.lines),
        ];
        let both = |layer: String| {
            if figure.mirrored { format!("{layer}<g transform=\"scale(-1 1)\">{layer}</g>") } else { layer }
        };
        let one = layers.map(both).concat();
        let (scale, places) = self.places(ordinary);
        let turn = if self.on_ordinary && ordinary == Some(Shape::Bend) { -42 } else { 0 };
        let placed =
            |(x, y): &(i32, i32)| format!("<g transform=\"translate({x} {y})rotate({turn})scale({scale})\">{one}</g>");
        let all: String = places.iter().map(placed).collect();
        // A round shield has no corners for them to reach into.
        if escutcheon == Escutcheon::Round && !self.on_ordinary {
            return format!("<g transform=\"translate(12 15)scale(0.88)\">{all}</g>");
        }
        all
    }

    fn places(self, ordinary: Option<Shape>) -> (f64, &'static [(i32, i32)]) {
        match (ordinary, self.on_ordinary) {
            (Some(Shape::Fess), true) if self.count == 1 => (0.78, &[(100, 110)]),
            (Some(Shape::Fess), true) => (0.42, &[(42, 109), (100, 109), (158, 109)]),
            (Some(Shape::Pale), true) => (0.48, &[(100, 42), (100, 110), (100, 178)]),
            (Some(Shape::Bend), true) => (0.41, &[(46, 51), (95, 105), (144, 159)]),
            (Some(Shape::Chevron), true) => (0.36, &[(51, 145), (100, 100), (149, 145)]),
            (Some(Shape::Cross), true) => (0.36, &[(100, 40), (38, 105), (100, 105), (162, 105), (100, 176)]),
            (Some(Shape::Chief), true) => (0.46, &[(42, 35), (100, 35), (158, 35)]),
            (Some(Shape::Fess), false) => (0.52, &[(54, 38), (146, 38), (100, 182)]),
            (Some(Shape::Chevron), false) => (0.54, &[(45, 48), (155, 48), (100, 189)]),
            (Some(Shape::Bend), false) => (0.58, &[(148, 55), (60, 158)]),
            (Some(Shape::Cross), false) => (0.42, &[(40, 43), (160, 43), (49, 157), (151, 157)]),
            (Some(Shape::Saltire), false) => (0.44, &[(100, 35), (35, 110), (165, 110), (100, 190)]),
            (Some(_), _) if self.count == 1 => (1.2, &[(100, 106)]),
            (Some(_), _) => (0.58, &[(63, 66), (137, 66), (100, 152)]),
            (None, _) if self.count == 1 => (1.55, &[(100, 108)]),
            (None, _) => (0.72, &[(54, 58), (146, 58), (100, 162)]),
        }
    }
}
