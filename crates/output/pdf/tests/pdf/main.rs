//! The PDFs, read back from their bytes.

use escalade_castle::{Castle, Wealth};
use escalade_document::{Block, Document, Text};
use escalade_map::Look;
use escalade_pdf::{Paper, Scenario, Tiling, booklet, poster, scenario, tiles};
use escalade_planner::{Brief, build_on};
use escalade_rules::{Army, Men, Rules, Unit};
use escalade_terrain::Ground;
use escalade_vtt::Area;

const POINTS_A_MM: f64 = 72.0 / 25.4;

fn castle(wealth: Wealth) -> Castle {
    build_on(Ground::level(400.0, 0.0), &Brief { wealth: Some(wealth), ..Brief::new(1, "Ravenmoor") }).unwrap()
}

struct Page {
    size_mm: [f64; 2],
    /// Its operators, one to a line.
    contents: String,
}

impl Page {
    /// The numbers before each use of an operator.
    fn uses(&self, operator: &str) -> Vec<Vec<f64>> {
        self.contents.lines().filter_map(|line| line.strip_suffix(operator)).map(numbers).collect()
    }
}

fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().map_while(|word| word.parse().ok()).collect()
}

fn after<'a>(bytes: &'a [u8], sought: &str) -> Option<&'a [u8]> {
    bytes.windows(sought.len()).position(|window| window == sought.as_bytes()).map(|at| &bytes[at + sought.len()..])
}

fn pages(pdf: &[u8]) -> Vec<Page> {
    let start = |bytes: &[u8]| numbers(&String::from_utf8_lossy(&bytes[..40]).replace(']', " "));
    let (mut pages, mut rest) = (Vec::new(), pdf);
    while let Some(page) = after(rest, "/MediaBox [") {
        let object = after(pdf, &format!("\n{} 0 obj", start(after(page, "/Contents ").unwrap())[0])).unwrap();
        let length = start(after(object, "/Length ").unwrap())[0] as usize;
        let contents =
            miniz_oxide::inflate::decompress_to_vec_zlib(&after(object, "stream\n").unwrap()[..length]).unwrap();
        let size_mm = [2, 3].map(|nth| start(page)[nth] / POINTS_A_MM);
        pages.push(Page { size_mm, contents: String::from_utf8_lossy(&contents).into_owned() });
        rest = page;
    }
    pages
}

fn text_is_printable(pages: &[Page]) {
    for (nth, page) in pages.iter().enumerate() {
        let is_within = |at: &Vec<f64>| (0..2).all(|axis| (7.0..page.size_mm[axis] - 7.0).contains(&at[4 + axis]));
        assert!(!page.contents.contains("inf ") && !page.contents.contains("NaN "), "page {}", nth + 1);
        assert!(!page.uses(" Tm").is_empty() && page.uses(" Tm").iter().all(is_within), "page {}", nth + 1);
    }
}

#[test]
fn a_poster_is_one_page_turned_to_suit_its_picture() {
    let svg =
        |size: &str| format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}"><circle r="9"/></svg>"#);
    for (size, paper, wanted) in [("30 20", Paper::A4, [297.0, 210.0]), ("20 30", Paper::Letter, [215.9, 279.4])] {
        let [page] = &pages(&poster("A", &svg(size), paper).unwrap())[..] else { panic!("not one page") };
        assert!((0..2).all(|axis| (page.size_mm[axis] - wanted[axis]).abs() < 0.01), "{:?}", page.size_mm);
    }
    assert!(poster("A", "<svg", Paper::A4).is_err());
}

#[test]
fn a_long_table_runs_over_pages_under_its_heads_and_loses_no_row() {
    let rows = (0..300).map(|row| [Text::from(row.to_string()), "城".repeat(row % 90).into()]);
    let blocks = vec![Block::section("a", "Rows", vec![Block::table(["Number", "Word"], rows)])];
    let document = Document { title: "Long ".repeat(60), blocks, ..Document::default() };
    let pdf = booklet(&document, Paper::A4).unwrap();
    assert!(pdf == booklet(&document, Paper::A4).unwrap());
    let pages = pages(&pdf);
    text_is_printable(&pages);
    // A rule under the title, under each row, and under the heads on every page but the cover.
    let rules: usize = pages[1..].iter().map(|page| page.uses(" l").len()).sum();
    assert!(pages.len() > 6 && rules == 1 + 300 + pages.len() - 1, "{rules} rules on {} pages", pages.len());
}

#[test]
fn tiles_are_true_to_scale_and_cover_their_area() {
    let castle = castle(Wealth::Poorest);
    let area = Area::Building(castle.refuge().name.clone().unwrap());
    let squares = area.find(&castle).unwrap().frame.squares;
    for (paper, square_mm) in [(Paper::A4, 25.4), (Paper::Letter, 30.0)] {
        let tiling = Tiling {
            area: area.clone(),
            storey: 0,
            square_mm,
            paper,
            look: Look::Print,
            grid: true,
            ambience: Default::default(),
        };
        let pages = pages(&tiles(&castle, &tiling).unwrap());
        text_is_printable(&pages);
        let mut covered = 0.0;
        for page in &pages[1..] {
            let [to_points, picture] = &page.uses(" cm")[..] else { panic!("not one picture") };
            assert!((to_points[0] - POINTS_A_MM).abs() < 1e-5);
            // Each runs on by a square, of which the overlap shows.
            let own = [picture[0], -picture[3]].map(|side_mm| side_mm / square_mm - 1.0);
            assert!(own.iter().all(|side| (side - side.round()).abs() < 1e-4), "{own:?}");
            assert!((0..2).all(|axis| 16.0 + own[axis] * square_mm <= page.size_mm[axis] - 8.0));
            covered += (own[0] * own[1]).round();
        }
        assert!(pages.len() > 2 && covered <= f64::from(squares[0] * squares[1]));
        assert!(covered * 1.5 * 1.5 > castle.refuge().footprint.area(), "{covered} squares");
    }
}

#[test]
fn too_many_tiles_are_refused_with_a_size_that_fits() {
    let tiling = Tiling {
        area: Area::Castle,
        storey: 0,
        square_mm: 60.0,
        paper: Paper::A4,
        look: Look::Print,
        grid: false,
        ambience: Default::default(),
    };
    let castle = castle(Wealth::Richest);
    let fault = tiles(&castle, &tiling).unwrap_err().to_string();
    assert!(fault.contains("the most is 300") && fault.contains("`square` = "), "{fault}");
    assert!(tiles(&castle, &Tiling { square_mm: f64::NAN, ..tiling }).unwrap_err().to_string().contains("4 to 60"));
}

#[test]
fn a_scenario_has_each_sheet_and_a_counter_for_each_unit() {
    let army = |name: &str, units: usize| {
        let unit = Unit { name: "Company".into(), men: Men::led(20), ..Unit::default() };
        Army { name: name.into(), units: vec![unit; units] }
    };
    let (castle, attacker, defender, rules) =
        (castle(Wealth::Middling), army("Host", 40), army("Watch", 3), Rules::default());
    let siege = Scenario {
        title: "Ravenmoor",
        castle: Some(&castle),
        attacker: &attacker,
        defender: &defender,
        rules: &rules,
        chapters: &[],
    };
    let pdf = scenario(&siege, Paper::Letter).unwrap();
    for chapter in ["Map", "Attacker: Host", "Defender: Watch", "Counters", "Damage sheet", "Quick reference"] {
        assert!(after(&pdf, &format!("/Title ({chapter})")).is_some(), "{chapter}");
    }
    let pages = pages(&pdf);
    text_is_printable(&pages);
    assert_eq!(pages.iter().flat_map(|page| page.uses(" re")).filter(|front| front.get(2) == Some(&50.8)).count(), 43);
    assert!(after(&scenario(&Scenario { castle: None, ..siege }, Paper::A4).unwrap(), "Damage sheet").is_none());
}

#[test]
fn a_maps_words_lie_unseen_on_its_lettering() {
    let label = r#"<g transform="matrix(2 0 0 2 10 20)"><text font-size="4" fill-opacity="0">Keep</text></g>"#;
    let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 40">{label}</svg>"#);
    let [page] = &pages(&poster("A", &svg, Paper::A4).unwrap())[..] else { panic!("not one page") };
    let (picture, text) = (page.uses(" cm").pop().unwrap(), &page.uses(" Tm")[0]);
    let (zoom, left, top) = (picture[0] / 50.0, picture[4], picture[5] + picture[3]);
    let wanted = [2.0 * zoom, 0.0, 0.0, -2.0 * zoom, left + 10.0 * zoom, top + 20.0 * zoom];
    assert!(page.uses(" Tr") == [[3.0]] && text.iter().zip(wanted).all(|(it, wanted)| (it - wanted).abs() < 0.01));
    let map = escalade_map::plan(&castle(Wealth::Poorest), &Default::default());
    assert!(pages(&poster("A", &map.svg, Paper::A4).unwrap())[0].uses(" Tm").len() >= map.labels.len() / 2);
}
