//! Names of places and people.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use escalade_base::{Stream, words};
use strum::VariantArray;

type Lists = BTreeMap<String, Vec<String>>;

static TABLES: LazyLock<BTreeMap<String, Lists>> = LazyLock::new(|| {
    let tables: BTreeMap<String, BTreeMap<String, String>> =
        toml::from_str(include_str!("../data/tongues.toml")).expect("the word lists are TOML");
    let choices = |list: String| list.split_whitespace().map(|choice| choice.replace('_', " ")).collect();
    let lists = |table: BTreeMap<String, String>| table.into_iter().map(|(key, list)| (key, choices(list))).collect();
    tables.into_iter().map(|(name, table)| (name, lists(table))).collect()
});

words! {
    /// A manner of naming. All that is named in one tongue sounds of a piece.
    #[derive(strum::IntoStaticStr)]
    pub enum Tongue { English, French, Norse, Welsh, Gaelic, German, Italian, Slavic, Arabic, Fell }

    pub enum Sex { Man, Woman }
}

impl Sex {
    pub fn pick(share_of_women: f64, stream: &mut Stream) -> Sex {
        if stream.chance(share_of_women) { Sex::Woman } else { Sex::Man }
    }

    pub fn either<T>(self, for_a_man: T, for_a_woman: T) -> T {
        if self == Sex::Man { for_a_man } else { for_a_woman }
    }
}

impl Tongue {
    pub const ALL: &[Tongue] = Tongue::VARIANTS;

    /// A bare name, without "Castle".
    pub fn castle(self, stream: &mut Stream) -> String {
        self.draw("castle", stream)
    }

    /// A town or village.
    pub fn place(self, stream: &mut Stream) -> String {
        self.draw("place", stream)
    }

    /// A short word to name a river, wood or hill by.
    pub fn root(self, stream: &mut Stream) -> String {
        escalade_base::text::capitalised(&self.draw("root", stream))
    }

    /// A whole name, without a title.
    pub fn noble(self, sex: Sex, stream: &mut Stream) -> String {
        format!("{} {}", self.draw(sex.either("man", "woman"), stream), self.draw("noble", stream))
    }

    pub fn commoner(self, sex: Sex, stream: &mut Stream) -> String {
        format!("{} {}", self.draw(sex.either("man", "woman"), stream), self.draw("common", stream))
    }

    pub(crate) fn draw(self, key: &str, stream: &mut Stream) -> String {
        draw(&TABLES[<&str>::from(self)], key, stream)
    }
}

/// A name for an officer of a people, given by its id. A people of the user's own gets English names.
pub fn officer_name(people: &str, stream: &mut Stream) -> String {
    let table = match people {
        "bashi-bazouks" => "turks",
        "dragons" => "dragon",
        other => other,
    };
    match (TABLES.get(table).filter(|lists| lists.contains_key("officer")), people) {
        (Some(lists), _) => draw(lists, "officer", stream),
        (None, "vikings") => Tongue::Norse.commoner(Sex::Man, stream),
        (None, "irish" | "scots" | "later-scots") => Tongue::Gaelic.commoner(Sex::Man, stream),
        (None, "swiss" | "landsknechts" | "north-germans") => Tongue::German.commoner(Sex::Man, stream),
        (None, "men-at-arms") => stream.pick(&[Tongue::English, Tongue::French]).noble(Sex::Man, stream),
        (None, _) => Tongue::English.commoner(Sex::Man, stream),
    }
}

/// Whether a people's officers are named in none of the tongues.
pub fn has_own_names(people: &str) -> bool {
    TABLES.get(people).is_some_and(|lists| lists.contains_key("officer"))
}

/// Whether any tongue lists this among its women's given names.
pub fn is_a_woman_s(name: &str) -> bool {
    TABLES.values().filter_map(|lists| lists.get("woman")).flatten().any(|listed| listed == name)
}

fn draw(lists: &Lists, key: &str, stream: &mut Stream) -> String {
    loop {
        let name = expand(lists, key, stream);
        if !stammers(&name) {
            return name;
        }
    }
}

fn expand(lists: &Lists, key: &str, stream: &mut Stream) -> String {
    let mut name = String::new();
    // Splitting on braces leaves the keys at the odd places.
    for (place, run) in stream.pick(&lists[key]).split(['{', '}']).enumerate() {
        let run = if place % 2 == 1 { &expand(lists, run, stream) } else { run };
        let doubled = name.chars().next_back().filter(|&last| run.starts_with(last));
        name.push_str(&run[doubled.map_or(0, char::len_utf8)..]);
    }
    name
}

/// Whether some three letters come twice, as in "Wolfwolf" or "Zayd ibn Zayd".
fn stammers(name: &str) -> bool {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let runs: Vec<&[char]> = letters.windows(3).filter(|run| !run.contains(&' ') && run[1..] != ['u', 's']).collect();
    runs.iter().enumerate().any(|(place, run)| runs[..place].contains(run))
}
