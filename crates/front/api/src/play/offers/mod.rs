//! The orders that a player could give, each with what would come of it. The page shows them, and sends one back.

mod aim;
mod days;
mod offer;
mod places;
mod preview;
mod unit;

use escalade_game::Game;

pub use self::days::{Today, today};
use self::offer::Aim;
pub use self::offer::Aimed;
pub use self::places::place_name;
pub use self::unit::{Choices, for_unit};

pub fn at(game: &Game, aim: &Aim, umpire: bool) -> Aimed {
    let aimed = match game.state() {
        _ if game.is_over() => None,
        Some(state) => Some(aim::in_bout(game, state, aim, umpire)),
        None => game.survey(|view, state| days::at_wall(game, view, state, aim, umpire)),
    };
    aimed.unwrap_or_default()
}
