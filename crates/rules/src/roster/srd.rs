//! Monsters in the JSON that 5e-bits and Open5e publish. Only their figures are taken, and none of their text.

use escalade_base::{Fault, Result};
use serde_json::{Value, json};

use crate::facts::Facts;
use crate::statline::SQUARE_FT;

/// A longer list is a whole bestiary, and no army.
const MOST_MONSTERS: usize = 30;
/// Medium foot move 9 inches, and a man of those games 30 feet.
const INCHES_A_FOOT: f64 = 0.3;
const NUMBERS: [&str; 8] = ["one", "two", "three", "four", "five", "six", "seven", "eight"];

/// An army's facts, if the text is one monster, a list of them or a page of results.
pub(super) fn facts(text: &str) -> Option<Result<Facts>> {
    let whole: Value = text.contains("\"hit_points\"").then(|| serde_json::from_str(text).ok())??;
    let all = whole.get("results").unwrap_or(&whole);
    let monsters = all.as_array().map_or(std::slice::from_ref(all), Vec::as_slice);
    monsters.first()?.get("hit_points")?;
    if monsters.len() > MOST_MONSTERS {
        let cause = format!("this is a list of {} monsters", monsters.len());
        return Some(Err(Fault::new(cause, format!("keep those that you want, up to {MOST_MONSTERS}"))));
    }
    let units = monsters.iter().map(unit).collect::<Result<Vec<_>>>();
    Some(units.and_then(|units| Facts::from_json(&json!({ "unit": units }).to_string(), 1)))
}

fn unit(monster: &Value) -> Result<Value> {
    let name = monster["name"].as_str().unwrap_or("Monster");
    let needed = |key: &str| {
        let lacking = || Fault::new(format!("`{name}` has no number for its `{key}`"), "give it one");
        figure(&monster[key]).ok_or_else(lacking)
    };
    let actions = monster["actions"].as_array().map_or(&[][..], Vec::as_slice);
    let (size, kind) = (word(&monster["size"]), word(&monster["type"]));
    let speed = |way: &str| figure(&monster["speed"][way]).filter(|&feet| feet > 0.0).map(|feet| feet * INCHES_A_FOOT);
    let has_action = |words: &str| actions.iter().any(|action| word(&action["name"]).contains(words));
    let shoots = actions.iter().any(|action| word(&action["desc"]).starts_with("ranged"));
    let is_immune = monster["condition_immunities"].to_string().to_lowercase().contains("frightened");
    Ok(json!({
        "name": name,
        "type": name.to_lowercase(),
        "men": figure(&monster["men"]).unwrap_or(1.0),
        "ac": needed("armor_class")?,
        "hp": needed("hit_points")?,
        "damage": round_of(actions),
        "size": Some(&size).filter(|size| !size.is_empty()),
        "move": speed("walk"),
        "flight": speed("fly"),
        "climbing": speed("climb").is_some(),
        "missile": shoots.then_some("short-bow"),
        "fear": if has_action("frightful") { 2 } else { 0 },
        "fearless": is_immune || kind == "undead" || kind == "construct",
        "wall-breaking": match &size[..] { "large" => 3, "huge" => 8, "gargantuan" => 12, _ => 0 },
        "area": actions.iter().find_map(area),
    }))
}

/// A number, however it is wrapped: `18`, `"40 ft."` or `[{"value": 18}]`.
fn figure(value: &Value) -> Option<f64> {
    match value {
        Value::String(text) => leading(text),
        Value::Array(items) => figure(items.first()?),
        Value::Object(fields) => figure(fields.get("value")?),
        _ => value.as_f64(),
    }
}

fn leading(text: &str) -> Option<f64> {
    text.trim().split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

/// In lower case, whether it is a word or a thing with a name.
fn word(value: &Value) -> String {
    value.as_str().or(value["name"].as_str()).unwrap_or_default().to_lowercase()
}

/// The mean of one hit, which every source gives before its dice: `17 (2d10 + 6) piercing plus 3 (1d6) fire`.
fn harm(action: &Value) -> Option<f64> {
    let told = word(&action["desc"]);
    let words: Vec<&str> = told.split_whitespace().collect();
    let is_dice = |word: &str| word.starts_with('(') && word.contains('d') && leading(&word[1..]).is_some();
    let means = words.windows(3).filter(|three| is_dice(three[2]));
    let mut means = means.filter_map(|three| Some((three[0], three[1].parse::<f64>().ok()?)));
    let (_, first) = means.next()?;
    Some(first + means.take_while(|&(before, _)| before == "plus").map(|(_, mean)| mean).sum::<f64>())
}

/// The damage of its best round of attacks, if all of them hit.
fn round_of(actions: &[Value]) -> Option<f64> {
    let is_attack = |action: &&Value| word(&action["desc"]).contains("attack") && area(action).is_none();
    let blows = actions.iter().filter(is_attack).filter_map(|it| Some((word(&it["name"]), harm(it)?)));
    let blows: Vec<(String, f64)> = blows.collect();
    let best = blows.iter().map(|blow| blow.1).reduce(f64::max)?;
    let several = actions.iter().find(|action| word(&action["name"]).starts_with("multiattack"));
    let told = several.map(|action| word(&action["desc"])).unwrap_or_default();
    let Some((_, told)) = told.split_once("makes ") else { return Some(best) };
    let words = told.split('.').next().unwrap_or_default().split(|letter: char| !letter.is_alphabetic());
    let (mut all, mut count, mut made, mut sum) = (None, None, 0, 0.0);
    for word in words.filter(|word| !word.is_empty()).take_while(|&word| word != "or") {
        if let Some(number) = NUMBERS.iter().position(|number| *number == word) {
            count = Some(number + 1);
            all = all.or(count);
        }
        let named = blows.iter().find(|(name, _)| name.trim_end_matches('s') == word.trim_end_matches('s'));
        if let Some(((_, harm), count)) = named.and_then(|named| Some((named, count.take()?))) {
            (made, sum) = (made + count, sum + harm * count as f64);
        }
    }
    Some(best.max(sum + best * all.unwrap_or(1).saturating_sub(made) as f64))
}

/// A breath, as the circle that covers as much ground as its cone or line.
fn area(action: &Value) -> Option<Value> {
    let told = word(&action["desc"]).replace("-foot", " ft").replace("ft.", "ft");
    let words: Vec<&str> = told.split([' ', '-']).map(|word| word.trim_end_matches(['.', ','])).collect();
    let is_cone = words.contains(&"cone");
    let length_ft = words.windows(2).find_map(|two| two[0].parse::<f64>().ok().filter(|_| two[1] == "ft"))?;
    let harm = harm(action).filter(|_| (is_cone || words.contains(&"line")) && told.contains("saving throw"))?;
    let name = word(&action["name"]);
    Some(json!({
        "name": name.split('(').next().unwrap_or_default().trim(),
        "range": length_ft / SQUARE_FT,
        "radius": if is_cone { (0.4 * length_ft / SQUARE_FT).clamp(0.5, 20.0) } else { 1.5 },
        // A stat line gives an eighth of the die's square in d6.
        "die": (2.0 * ((harm * 8.0 / 3.5).sqrt() / 2.0).round()).clamp(4.0, 12.0),
        "uses": 3,
        "fire": told.contains("fire damage"),
    }))
}
