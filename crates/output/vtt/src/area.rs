//! How much of a castle a battle map shows.

use escalade_base::text::listed;
use escalade_base::{Fault, Result};
use escalade_castle::{Castle, Piece, PieceId, PieceKind, Ward};
use escalade_map::Frame;
use escalade_terrain::DVec2;

/// Room to stand outside the walls.
const FIELD_M: f64 = 9.0;
const BORDER_M: f64 = 3.0;

/// A ward or a building is given by its number or its name, as a user would.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Area {
    /// The walls and outworks, with any besiegers, but without the buildings outside.
    #[default]
    Castle,
    /// Numbered from 1, the outermost first.
    Ward(String),
    /// Anything in the map's key.
    Building(String),
}

/// An area that has been found in a castle.
#[derive(Clone)]
pub struct Extent<'a> {
    /// None for the whole castle.
    pub name: Option<&'a str>,
    pub frame: Frame,
    /// Those at which it has something to show, lowest first.
    pub storeys: Vec<i8>,
    pub pieces: Vec<PieceId>,
}

impl Area {
    pub fn find<'a>(&self, castle: &'a Castle) -> Result<Extent<'a>> {
        let those = |wanted: &dyn Fn(&Piece) -> bool| castle.pieces.iter().filter(|piece| wanted(piece)).collect();
        let mut squared_to = castle.refuge();
        let (name, pieces, lines, margin_m): (_, Vec<&Piece>, Vec<&Ward>, _) = match self {
            Area::Castle => (None, those(&is_of_the_works), castle.wards.iter().collect(), FIELD_M),
            Area::Ward(word) => {
                let wards = castle.wards.iter().map(|ward| (ward.name.as_str(), ward));
                let (name, ward) = pick("ward", word, wards.collect(), ("inner", castle.inner_ward()))
                    .map_err(|fault| fault.field("ward"))?;
                (Some(name), those(&|piece| ward.outline.meets(&piece.footprint)), vec![ward], BORDER_M)
            }
            Area::Building(word) => {
                let key = castle.key().into_iter().map(|entry| (entry.name, entry.piece));
                let (name, piece) = pick("building", word, key.collect(), ("keep", castle.refuge()))
                    .map_err(|fault| fault.field("building"))?;
                squared_to = piece;
                let within = |other: &Piece| {
                    other.id == piece.id
                        || !other.is_vaults()
                            && !piece.is_vaults()
                            && piece.footprint.contains(other.footprint.centroid())
                };
                (Some(name), those(&within), Vec::new(), BORDER_M)
            }
        };
        let outlines = pieces.iter().map(|piece| piece.spread()).chain(lines.iter().map(|ward| &ward.outline));
        let mut points: Vec<DVec2> = outlines.flat_map(|outline| outline.points()).copied().collect();
        if *self == Area::Castle {
            points.extend(escalade_scenery::siege_ground(castle));
        }
        Ok(Extent {
            name,
            frame: Frame::along(castle, squared_to, points, margin_m),
            storeys: storeys(castle, &pieces),
            pieces: pieces.iter().map(|piece| piece.id).collect(),
        })
    }
}

impl Extent<'_> {
    /// Such as "Ravenmoor, North Tower, second floor".
    pub fn title(&self, castle: &Castle, storey: i8) -> String {
        let floor = escalade_map::storey_name(storey).to_lowercase();
        [Some(castle.name.as_str()), self.name, Some(&floor)].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// It, or as few square sheets of one size as cover it with no side over `most` squares. Neighbours overlap a
    /// little. Each has its row and column, from 0.
    pub fn sheets(&self, most: u32) -> Vec<([u32; 2], Extent<'_>)> {
        const OVERLAP: u32 = 2;
        let [across, down] = self.frame.squares;
        let counts = [down, across]
            .map(|squares| if squares <= most { 1 } else { (squares - OVERLAP).div_ceil(most - OVERLAP) });
        if counts == [1, 1] {
            return vec![([0, 0], self.clone())];
        }
        let step = (down - OVERLAP).div_ceil(counts[0]).max((across - OVERLAP).div_ceil(counts[1]));
        let sheet = |[row, column]: [u32; 2]| {
            let origin = self.frame.world(DVec2::new((column * step).into(), (row * step).into()));
            (
                [row, column],
                Extent { frame: Frame { origin, squares: [step + OVERLAP; 2], ..self.frame }, ..self.clone() },
            )
        };
        (0..counts[0] * counts[1]).map(|nth| sheet([nth / counts[1], nth % counts[1]])).collect()
    }

    pub fn check_storey(&self, storey: i8) -> Result<()> {
        if self.storeys.contains(&storey) {
            return Ok(());
        }
        let storeys: Vec<String> = self.storeys.iter().map(i8::to_string).collect();
        let cause = format!("{} has no floor {storey}", self.name.unwrap_or("the castle"));
        Err(Fault::new(cause, format!("its floors are {}", listed(&storeys))).field("floor"))
    }
}

/// Whether a place, in the frame's squares, is in its picture.
pub(crate) fn is_within(frame: &Frame, at: DVec2) -> bool {
    at.cmpgt(DVec2::ZERO).all() && at.cmplt(frame.squares.map(f64::from).into()).all()
}

fn is_of_the_works(piece: &Piece) -> bool {
    piece.ward.is_some() || matches!(piece.kind, PieceKind::Barbican { .. } | PieceKind::Drawbridge { .. })
}

fn storeys(castle: &Castle, pieces: &[&Piece]) -> Vec<i8> {
    let parts = pieces.iter().flat_map(|piece| castle.parts_of(piece.id)).filter(|part| part.stands());
    let used: Vec<i8> = parts.filter_map(|part| Some(part.floor()?.storey)).collect();
    escalade_map::storeys(castle).into_iter().filter(|storey| *storey == 0 || used.contains(storey)).collect()
}

/// By its number from 1, its whole name, or a part of its name that no other shares. `chief` is a word that always
/// means one of them, whatever that one is called.
fn pick<'a, T>(what: &str, word: &str, named: Vec<(&'a str, &'a T)>, chief: (&str, &T)) -> Result<(&'a str, &'a T)> {
    if let Ok(number) = word.trim().parse::<usize>() {
        return named.get(number.wrapping_sub(1)).copied().ok_or_else(|| {
            Fault::new(format!("there is no {what} {number}"), format!("give a name, or 1 to {}", named.len()))
        });
    }
    let sought = word.trim().to_lowercase();
    let is_meant = |&&(name, thing): &&(&str, &T)| {
        if sought == chief.0 { std::ptr::eq(thing, chief.1) } else { name.to_lowercase() == sought }
    };
    let whole = named.iter().find(is_meant);
    let partial: Vec<_> = named.iter().filter(|(name, _)| name.to_lowercase().contains(&sought)).collect();
    match (whole, &partial[..]) {
        (Some(&found), _) | (None, &[&found]) => Ok(found),
        (None, []) => Err(Fault::unknown(what, word, named.iter().map(|(name, _)| *name).chain([chief.0]))),
        (None, several) => {
            let names: Vec<&str> = several.iter().map(|(name, _)| *name).collect();
            Err(Fault::new(
                format!("`{word}` could be more than one {what}"),
                format!("use one of: {}", names.join(", ")),
            ))
        }
    }
}
