//! Small helps to English.

pub use escalade_base::text::figures;
use escalade_base::words;
use escalade_castle::Castle;
use escalade_terrain::DVec2;
use strum::VariantArray;

/// "an eagle", "a tower".
pub fn a(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// "chests", "benches", "tapestries".
pub fn plural(noun: &str) -> String {
    match noun.strip_suffix("ry") {
        Some(stem) => format!("{stem}ries"),
        None if noun.ends_with("ch") || noun.ends_with('x') => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// In words up to twelve, and then in figures.
pub fn spelt(number: u32) -> String {
    const WORDS: [&str; 13] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    WORDS.get(number as usize).map_or_else(|| figures(number), |&word| word.to_owned())
}

/// A piece's or ward's name as it stands in a sentence: "the North Tower" and "the Constable's Tower", but
/// "The Wenlow Arms" and "Mortimer's Tower".
pub fn the(name: &str) -> String {
    const CALLINGS: &str = "Abbot Archer Bishop Bowyer Captain Chandler Chaplain Constable Cooper Earl Emir Fletcher \
        Giant Hangman Jarl King Knight Lady Lord Maiden Marshal Mason Master Miller Pilgrim Porter Prince Prior Queen \
        Squire Steward Sultan Tanner Warden Widow";
    let owner = name.split(' ').next().and_then(|first| first.strip_suffix("'s").or(first.strip_suffix("’s")));
    let is_someone_s = owner.is_some_and(|owner| CALLINGS.split(' ').all(|calling| calling != owner));
    if name.starts_with("The ") || is_someone_s { name.to_owned() } else { format!("the {name}") }
}

words! {
    pub enum Compass { East, NorthEast, North, NorthWest, West, SouthWest, South, SouthEast }
}

impl Compass {
    /// The point nearest to a direction.
    pub fn of(direction: DVec2) -> Compass {
        let eighths = (direction.to_angle() / std::f64::consts::FRAC_PI_4).round() as i32;
        Compass::VARIANTS[eighths.rem_euclid(8) as usize]
    }

    /// The side that the road comes from.
    pub fn of_road(castle: &Castle) -> Compass {
        Compass::of(castle.approach().path[0] - castle.walled_bounds().centre())
    }
}
