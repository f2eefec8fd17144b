//! Warnings of flags that shape a kind of output which the call does not write.

use clap::ArgMatches;
use clap::parser::ValueSource;

use super::console;

pub fn warn_of_idle_flags(command: &str, call: &ArgMatches) {
    let given = |id: &str| call.ids().any(|it| it == id) && call.value_source(id) == Some(ValueSource::CommandLine);
    let values = |id| given(id).then(|| call.get_raw(id)).flatten().into_iter().flatten();
    let files: Vec<String> =
        values("output").chain(values("outputs")).map(|it| it.to_string_lossy().to_lowercase()).collect();
    let writes = |endings: &[&str]| files.iter().any(|file| endings.iter().any(|ending| file.ends_with(ending)));
    let is_castle = !["realm", "campaign"].contains(&command) || given("castle");
    let of_castle = |endings: &[&str]| is_castle && writes(endings);

    let picture = writes(&[".svg", ".png", ".pdf"]);
    let scene = of_castle(&[".dd2vtt", ".uvtt", ".foundry.json", ".jpg", ".zip"]);
    let tiles = of_castle(&[".pdf"]) && values("pdf").any(|kind| kind == "tiles");
    let printed = of_castle(&[".stl", ".3mf", ".zip"]);
    let uses: [(&[&str], bool, &str); 16] = [
        (&["birds_eye"], picture, "a picture, such as a .png"),
        (
            &["width"],
            if is_castle { picture } else { writes(&[".png"]) && !given("fight") },
            "a .png of a castle or realm",
        ),
        (&["floor"], picture || scene, "a picture, such as a .png"),
        (&["map_style", "grid"], picture || scene || writes(&[".html"]), "a picture, such as a .png"),
        (&["light"], picture || scene, "a picture, such as a .png"),
        (&["time_of_year"], picture || scene || writes(&[".glb"]), "a picture or a .glb"),
        (&["year"], picture || writes(&[".geojson"]), "a map"),
        (&["paper"], writes(&[".pdf"]), "a .pdf"),
        (&["pdf"], of_castle(&[".pdf"]), "a castle's .pdf"),
        (&["square"], tiles, "a .pdf with `--pdf tiles`"),
        (&["tabletop", "pixels"], scene, "a .dd2vtt, .foundry.json, .jpg or .zip"),
        (&["ward", "building"], scene || tiles || given("kit"), "a battle map, a kit or `--pdf tiles`"),
        (&["detail"], of_castle(&[".glb"]), "a .glb"),
        (&["lonlat"], writes(&[".geojson"]), "a .geojson"),
        (&["kit"], printed || is_castle && files.is_empty(), "an .stl, .3mf or .zip"),
        (&["size", "bed"], command == "table" || given("kit") || of_castle(&[".stl", ".3mf"]), "an .stl or .3mf"),
    ];
    for (ids, is_used, what) in uses {
        for id in ids.iter().filter(|id| given(id) && !is_used) {
            console::warn(format_args!("--{} shapes {what}, and none is being written", id.replace('_', "-")));
        }
    }
    if command == "odds" && given("seed") && !given("roll") {
        console::warn("--seed is for the dice, and none is rolled without --roll");
    }
}
