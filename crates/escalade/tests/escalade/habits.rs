//! What every command does alike.

use crate::program::Desk;

#[test]
fn the_program_names_its_version_and_refuses_what_it_does_not_know() {
    let desk = Desk::new();
    assert_eq!(desk.run("--version").trim(), concat!("escalade ", env!("CARGO_PKG_VERSION")));
    desk.refuses("moat", &["moat", "--help"]);
}

/// Quick to make.
const SMALL: &str = "castle --seed 1 --wealth poorest --ground flat";

#[test]
fn a_seed_is_picked_printed_and_good_for_another_time() {
    let desk = Desk::new();
    let ended = desk.call("castle --wealth poorest --json -o first.json");
    let seed = serde_json::from_str::<serde_json::Value>(&ended.out).unwrap()["seed"].as_u64().unwrap();
    assert!(ended.err.contains(&format!("--seed {seed}")), "{}", ended.err);
    desk.run(&format!("castle --wealth poorest --seed {seed} -o again.json"));
    assert!(desk.bytes("first.json") == desk.bytes("again.json"));
}

#[test]
fn outputs_are_checked_before_any_input_is_read() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("folder.json")).unwrap();
    for (outputs, words) in [
        ("-o map.gif", &["map.gif", ".png"][..]),
        ("-o plan.geojsn", &["did you mean `.geojson`"]),
        ("-o map", &["no extension"]),
        ("-o nowhere/a.json", &["no folder `nowhere`"]),
        ("-o folder.json", &["a folder"]),
        ("-o a.json -o ./a.json", &["twice"]),
    ] {
        desk.refuses(&format!("castle --seed 1 --ground missing.asc {outputs}"), words);
    }
}

#[test]
fn a_call_that_fails_late_changes_no_file() {
    let desk = Desk::new();
    desk.write("old.json", "kept");
    desk.refuses(&format!("{SMALL} --floor 30 -o old.json -o new.geojson -o floor.svg"), &["30"]);
    desk.run(&format!("{SMALL} -o old.json -o NEW.GEOJSON"));
    assert_eq!(desk.files(), ["NEW.GEOJSON", "old.json"]);
    assert!(desk.text("old.json").contains("escalade-castle"));
}

#[test]
fn an_input_is_never_written_over() {
    let desk = Desk::new();
    desk.run(&format!("{SMALL} -o a.json -o a.geojson"));
    desk.refuses("export a.json -o ./a.json", &["a.json", "both read and written"]);
    desk.refuses("castle --seed 2 --outline a.geojson -o a.geojson", &["both read and written"]);
}

#[test]
fn a_saved_thing_gives_way_only_to_its_own_kind_unless_forced() {
    let desk = Desk::new();
    desk.run("muster vikings:20 --seed 1 -o army.json -o army.toml");
    desk.write("party.toml", "[[hero]]\nname = 'Aldith'");
    desk.refuses(&format!("{SMALL} -o a.svg -o army.json"), &["army.json", "army file", "castle file", "--force"]);
    desk.refuses("rules -o army.toml", &["army file", "house-rules file"]);
    desk.refuses("muster vikings:20 --seed 1 -o party.toml", &["party.toml", "by hand", "--force"]);
    desk.run("muster saxons:20 --seed 1 -o army.json -o army.toml");
    desk.run(&format!("{SMALL} -o army.json --force"));
    assert!(desk.text("army.json").contains("escalade-castle"));
}

#[test]
fn a_file_that_was_not_named_is_replaced_only_if_forced() {
    let desk = Desk::new();
    let export = format!("{SMALL} --tabletop roll20 --building keep -o map.dd2vtt");
    desk.write("map.jpg", "mine");
    desk.refuses(&export, &["map.jpg", "map.dd2vtt", "--force"]);
    desk.run(&format!("{export} --force"));
    assert!(desk.bytes("map.jpg").starts_with(&[0xff, 0xd8]));
    // The same picture again loses nothing.
    desk.run(&export);
}

#[test]
fn a_scene_is_replaced_together_with_its_own_picture_and_no_other() {
    let desk = Desk::new();
    let export = |pixels| format!("{SMALL} --building keep --pixels {pixels} -o c.foundry.json");
    desk.run(&export(20));
    let first = desk.bytes("c.foundry.jpg");
    desk.run(&export(24));
    assert!(desk.bytes("c.foundry.jpg") != first);
    desk.write("c.foundry.json", "{}");
    desk.refuses(&export(20), &["c.foundry.jpg", "--force"]);
}

#[test]
fn a_campaign_is_carried_on_in_its_own_file() {
    let desk = Desk::new();
    desk.run("realm --seed 1 --castles 8 -o realm.json");
    desk.refuses("campaign realm.json --years 0 -o realm.json", &["both read and written"]);
    desk.run("campaign realm.json --years 0 -o c.json");
    desk.run("campaign c.json --seasons 1 -o later.json");
    desk.run("campaign c.json --seasons 1 -o c.json");
    assert!(desk.bytes("c.json") == desk.bytes("later.json"));
    desk.refuses(&format!("{SMALL} -o c.json"), &["campaign file", "--force"]);
}

#[test]
fn a_pdf_is_the_same_bytes_on_every_run() {
    let desk = Desk::new();
    for name in ["a.pdf", "b.pdf"] {
        desk.run(&format!("{SMALL} -o {name}"));
    }
    assert!(desk.bytes("a.pdf") == desk.bytes("b.pdf"));
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_a_file_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::new();
    desk.write("real.json", "");
    std::fs::set_permissions(desk.path("real.json"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.json", desk.path("link.json")).unwrap();
    desk.run(&format!("{SMALL} -o link.json"));
    assert!(desk.path("link.json").is_symlink());
    assert_eq!(desk.path("real.json").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    desk.refuses("export real.json -o link.json", &["both read and written"]);
}

#[test]
fn a_file_that_is_missing_or_huge_is_named() {
    let desk = Desk::new();
    desk.refuses("export gone.json", &["gone.json", "no such file", "help:"]);
    desk.refuses("export .", &["a folder"]);
    std::fs::File::create(desk.path("huge.geojson")).unwrap().set_len(65 << 20).unwrap();
    desk.refuses("castle --seed 1 --outline huge.geojson", &["huge.geojson", "64 MB"]);
}

#[test]
fn a_closed_pipe_ends_the_call_quietly_with_its_files_written() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = desk.command(&format!("{SMALL} -o a.json")).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    assert_eq!(desk.files(), ["a.json"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_no_fault_of_the_input() {
    let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    assert_eq!(Desk::new().command(SMALL).stdout(full).output().unwrap().status.code(), Some(1));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_folder_as_it_was() {
    use std::os::unix::process::ExitStatusExt;
    const SIGINT: i32 = 2;
    let desk = Desk::new();
    desk.write("1.json", "kept");
    let mut child = desk.command(&format!("{SMALL} --count 5000 -o {{seed}}.json")).spawn().unwrap();
    let is_staged = |name: &String| desk.path(name).join("1.json").exists();
    while !desk.files().iter().any(is_staged) {
        assert!(child.try_wait().unwrap().is_none(), "it ended with nothing staged");
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
    assert_eq!((desk.files(), desk.text("1.json")), (vec!["1.json".into()], "kept".into()));
}

/// A limit on a file's size fails a write as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_folder_as_it_was() {
    let desk = Desk::new();
    desk.write("old.json", "kept");
    let script = format!("trap '' XFSZ; ulimit -f 16; exec \"$0\" {SMALL} -o old.json");
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_escalade")]).current_dir(desk.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("old.json: the file cannot be written"));
    assert_eq!((desk.files(), desk.text("old.json")), (vec!["old.json".into()], "kept".into()));
}

#[test]
fn completions_and_manual_pages_know_the_flags() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(desk.run(&format!("completions {shell}")).contains("attacker-ai"), "{shell}");
    }
    assert!(desk.run("manual").contains(r"escalade\-forecast(1)"));
    assert!(desk.run("manual castle").contains(r"\-\-wealth"));
    desk.refuses("manual castel", &["did you mean `castle`"]);
    desk.refuses("", &["Usage"]);
}
