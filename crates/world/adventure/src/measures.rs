//! Metres and silver pennies, as the feet and gold of a d20 game.

use escalade_base::text::figures;

/// A square of 1.5 m is 5 ft. From 10 ft up, lengths are in whole squares.
pub fn feet(metres: f64) -> u32 {
    let feet = metres * 10.0 / 3.0;
    (if feet < 8.0 { feet.round() } else { (feet / 5.0).round() * 5.0 }) as u32
}

pub(crate) fn miles(km: f64) -> u32 {
    ((km / 1.609).round() as u32).max(1)
}

/// A penny is a silver piece.
pub(crate) fn gold(pennies: u32) -> u32 {
    pennies / 10
}

fn number(word: &str) -> Option<(&str, f64)> {
    let digits = word.trim_start_matches('(');
    let value = digits.replace(',', "").parse().ok().filter(|_| digits.starts_with(|it: char| it.is_ascii_digit()))?;
    Some((&word[..word.len() - digits.len()], value))
}

/// A word without the marks that follow it, and those marks.
fn bare(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches(['.', ',', ';', ':', ')']).len())
}

/// The text with its lengths in feet or miles, and its sums in gold: "8 × 6 m" is "25 × 20 ft".
pub fn in_feet(text: &str) -> String {
    let mut words: Vec<String> = text.split(' ').map(String::from).collect();
    for at in (1..words.len()).rev() {
        let (before, word) = (words[at - 1].clone(), words[at].clone());
        let (Some((bracket, value)), (unit, mut marks)) = (number(&before), bare(&word)) else { continue };
        let next = words.get(at + 1).cloned().unwrap_or_default();
        let (value, unit) = match unit {
            "m" => (feet(value), "ft"),
            "km" => (miles(value), if miles(value) == 1 { "mile" } else { "miles" }),
            "silver" if marks.is_empty() && bare(&next).0 == "pennies" => {
                marks = bare(&next).1;
                words.remove(at + 1);
                coins(value as u32)
            }
            // Not "12 silver spoons".
            "silver" if !marks.is_empty() || !next.ends_with('s') => coins(value as u32),
            _ => continue,
        };
        (words[at - 1], words[at]) = (format!("{bracket}{}", figures(value)), format!("{unit}{marks}"));
        if unit == "ft"
            && at >= 3
            && ["×", "by", "to"].contains(&&words[at - 2][..])
            && let Some((bracket, value)) = number(&words[at - 3])
        {
            words[at - 3] = format!("{bracket}{}", figures(feet(value)));
        }
    }
    words.join(" ")
}

fn coins(pennies: u32) -> (u32, &'static str) {
    if pennies < 100 && !pennies.is_multiple_of(10) { (pennies, "sp") } else { (gold(pennies), "gp") }
}
