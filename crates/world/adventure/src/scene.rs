//! One scene, ready to be read out and played.

use crate::arena::Arena;
use crate::encounter::Encounter;
use crate::script::Draft;

#[derive(Clone)]
pub struct Scene {
    pub id: String,
    pub title: String,
    /// A name in the castle's key.
    pub place: String,
    /// Of a siege.
    pub day: Option<u32>,
    /// The day whose end its map shows. With none, there is no siege in sight.
    pub map_day: Option<u32>,
    /// When to play it.
    pub cue: String,
    /// What the game master must know.
    pub brief: String,
    pub aloud: String,
    pub ground: String,
    pub encounter: Encounter,
    pub tactics: String,
    pub clock: String,
    /// Each with its name.
    pub ways: Vec<[String; 2]>,
    /// What the party may come away with.
    pub find: String,
    /// What happens, and what that changes.
    pub won: String,
    pub lost: String,
    pub arena: Arena,
    pub(crate) draft: &'static Draft,
}
