//! The ground that is spoken for, filed by place so that a search looks only at what is near.

use escalade_terrain::{Bounds, DVec2, Polygon};

/// Cells along each side of the ground.
const ACROSS: usize = 48;

pub struct Taken {
    ground: Bounds,
    outlines: Vec<Polygon>,
    /// For each cell, the outlines whose boxes touch it.
    cells: Vec<Vec<usize>>,
}

impl Taken {
    pub fn of(ground: Bounds, outlines: Vec<Polygon>) -> Taken {
        let mut taken = Taken { ground, outlines: Vec::new(), cells: vec![Vec::new(); ACROSS * ACROSS] };
        outlines.into_iter().for_each(|outline| taken.add(outline));
        taken
    }

    pub fn add(&mut self, outline: Polygon) {
        for cell in cells_under(self.ground, outline.bounds()) {
            self.cells[cell].push(self.outlines.len());
        }
        self.outlines.push(outline);
    }

    pub fn meets(&self, outline: &Polygon) -> bool {
        let mut near = cells_under(self.ground, outline.bounds()).flat_map(|cell| &self.cells[cell]);
        near.any(|&nth| self.outlines[nth].meets(outline))
    }
}

/// What is off the ground counts as in the nearest cell.
fn cells_under(ground: Bounds, bounds: Bounds) -> impl Iterator<Item = usize> {
    let cell = |point: DVec2| {
        ((point - ground.min) / ground.size())
            .to_array()
            .map(|share| ((share * ACROSS as f64) as usize).min(ACROSS - 1))
    };
    let ([left, bottom], [right, top]) = (cell(bounds.min), cell(bounds.max));
    (bottom..=top).flat_map(move |row| (left..=right).map(move |column| row * ACROSS + column))
}
