//! Runs the commands that the manual shows, page by page, each page in a folder of its own.
//!
//! A block of TOML that opens with `# NAME.toml` is saved under that name. A `console` block also gives what is printed.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::kept::sample;
use crate::program::Desk;

/// The quick test puts these in place of what takes minutes unoptimised. The soak runs the commands as they stand.
const LESS: [(&str, &str, &str); 10] = [
    ("adventure ", "--trials", "1"),
    ("--kind defend", "--attacker", "vikings:80"),
    ("--seed 3 --kind defend", "--wealth", "poorest"),
    ("forecast ", "--trials", "1"),
    ("--count ", "--count", "2"),
    (".zip", "--pixels", "20"),
    (".dd2vtt", "--pixels", "20"),
    (".jpg", "--pixels", "20"),
    (".png", "--width", "300"),
    ("--pdf tiles", "--square", "9"),
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

/// Stand-ins for the files that a page takes its reader to have.
fn desk_for(page: &str) -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.path("scenarios")).unwrap();
    for file in files_in("scenarios") {
        fs::copy(&file, desk.path("scenarios").join(file.file_name().unwrap())).unwrap();
    }
    desk.write("castle.json", sample("castle-1.json"));
    desk.write("party.toml", "[[hero]]\nname = \"Aldith\"\nhp = 44\n");
    desk.write("army.xlsx", fs::read(root().join("crates/rules/tests/samples/army.xlsx")).unwrap());
    let hills = |side: u32| {
        (0..side * side).map(move |cell| ((cell % side % 90).abs_diff(45) + (cell / side % 70).abs_diff(35)) as u8)
    };
    if page.contains("N44W072.hgt") {
        desk.write("N44W072.hgt", hills(1201).flat_map(|height| [1, height]).collect::<Vec<u8>>());
    }
    let mut picture =
        png::Encoder::new(fs::File::create(desk.path("valley.png")).unwrap(), 400, 400).write_header().unwrap();
    picture.write_image_data(&hills(400).map(|height| height / 2).collect::<Vec<u8>>()).unwrap();
    desk
}

fn lessened(line: &str) -> String {
    LESS.iter().filter(|(sign, ..)| line.contains(sign)).fold(line.into(), |line: String, (_, flag, value)| {
        let mut words: Vec<&str> = line.split(' ').collect();
        match words.iter().position(|word| word == flag) {
            Some(place) => words[place + 1] = value,
            None if *flag == "--width" && (line.starts_with("siege") || line.starts_with("replay")) => {}
            None => words.extend([*flag, *value]),
        }
        words.join(" ")
    })
}

/// Returns how many commands there were.
fn follow(page: &str, adapt: fn(&str) -> String) -> usize {
    let (desk, mut count) = (desk_for(page), 0);
    let mut run = |line: &str| {
        count += 1;
        desk.run(&adapt(line.split(" #").next().unwrap().split(" > ").next().unwrap().trim()))
    };
    for (nth, stretch) in page.split("```").enumerate() {
        let (language, body) = stretch.split_once('\n').filter(|_| nth % 2 == 1).unwrap_or(("prose", stretch));
        let (first, rest) = body.split_once('\n').unwrap_or_default();
        match language {
            "toml" => first.strip_prefix("# ").into_iter().for_each(|name| desk.write(name, body)),
            "console" => assert_eq!(run(first.strip_prefix("$ escalade ").unwrap()), rest),
            // The server runs until it is stopped, and has tests of its own.
            "sh" => body
                .lines()
                .filter_map(|line| line.strip_prefix("escalade "))
                .filter(|line| !line.starts_with("serve"))
                .for_each(|line| drop(run(line))),
            "prose" => body
                .lines()
                .filter_map(|row| row.strip_prefix("| `escalade ")?.split('`').next())
                .for_each(|line| drop(run(line))),
            _ => {}
        }
    }
    count
}

fn pages() -> Vec<PathBuf> {
    let pages = files_in("docs").filter(|file| file.extension().is_some_and(|extension| extension == "md"));
    pages.chain(["README.md", "ARCHITECTURE.md"].map(|name| root().join(name))).collect()
}

fn follow_all(adapt: fn(&str) -> String) {
    let count: usize =
        pages().par_iter().with_max_len(1).map(|page| follow(&fs::read_to_string(page).unwrap(), adapt)).sum();
    assert!(count > 70, "only {count} commands were found");
}

#[test]
fn the_manuals_commands_work() {
    follow_all(lessened);
}

#[test]
#[ignore = "full-size exports and forecasts"]
fn the_manuals_commands_work_at_full_size() {
    follow_all(str::to_owned);
}

#[test]
fn the_manuals_links_lead_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name("").join(file) };
            let has_place = || {
                fs::read_to_string(&target).unwrap().lines().any(|line| line.starts_with('#') && anchor(line) == place)
            };
            assert!(target.exists() && (place.is_empty() || has_place()), "{}: {link}", page.display());
        }
    }
}
