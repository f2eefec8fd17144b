//! Table pace: the preset for figures on a real table, and its grid of whole dice.

use std::sync::LazyLock;

use crate::book::Book;
use crate::{Rule, Rules};

static PRESET: LazyLock<Rules> = LazyLock::new(|| {
    Rules::standard().with_house_rules(include_bytes!("../data/table-pace.toml")).expect("the preset is well formed")
});

/// The most figures that the grid of dice has a column for. More are read from it in lots of this many.
pub const GRID_FIGURES: u32 = 20;

impl Rules {
    /// What the preset is called where house rules are named.
    pub const TABLE_PACE: &str = "table-pace";

    /// These rules at table pace. A figure that a house rule has changed stays as it is.
    #[must_use]
    pub fn at_table_pace(&self) -> Rules {
        let unchanged = Book::get().figures().filter(|figure| self.number(figure.rule) == figure.standard);
        let figures =
            unchanged.filter(|_| !self.is_table_pace()).map(|figure| (figure.rule, PRESET.number(figure.rule)));
        self.with_figures(figures)
    }

    #[inline]
    pub fn is_table_pace(&self) -> bool {
        self.number(Rule::PaceTable) != 0.0
    }

    /// A figure's value at this pace, with no house rules.
    pub fn usual(&self, rule: Rule) -> f64 {
        if self.is_table_pace() { PRESET.number(rule) } else { Book::get().entry(rule).standard }
    }

    /// The dice for so many strikers at an edge, in hundredths. At table pace they are whole, and never none.
    #[inline]
    pub fn dice(&self, strikers: u32, edge: i32) -> u32 {
        let percentage = self.percentage(edge);
        if !self.is_table_pace() {
            return strikers.saturating_mul(percentage);
        }
        let whole = |figures: u32| ((figures * percentage + 50) / 100).max(figures.min(1));
        let lots = (strikers / GRID_FIGURES).saturating_mul(whole(GRID_FIGURES));
        lots.saturating_add(whole(strikers % GRID_FIGURES)).saturating_mul(100)
    }
}
