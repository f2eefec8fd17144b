//! A gazetteer for a d20 game: in feet and gold, with the garrison's stat lines and a DC for each lock and way in.

use escalade_adventure::{in_feet, lock_dc, way_checks};
use escalade_base::text::capitalised;
use escalade_document::{Block, Document, Section, Span, Text};
use escalade_lore::{LockGrade, Lore};
use escalade_rules::{Rules, Troop};

/// What finds a thing that is hidden in a room, and what notices a trip step or a safeguard in time.
const HIDDEN_DC: u32 = 14;
pub(crate) const NOTICE_DC: u32 = 15;

/// The players' copy is only put into feet and gold.
pub fn convert(document: &mut Document, lore: &Lore, players: bool) {
    document.blocks.iter_mut().for_each(|block| convert_block(block, lore));
    document.footer = document.footer.replace("Money is in silver pennies.", "A silver penny is 1 sp.");
    if !players {
        let after = document.blocks.iter().position(|block| matches!(block, Block::Section(it) if it.id == "locks"));
        document.blocks.insert(after.map_or(document.blocks.len(), |at| at + 1), figures(lore));
    }
}

fn convert_text(text: &mut Text) {
    for span in &mut text.0 {
        if let Span::Plain(words) | Span::Strong(words) | Span::Emphasis(words) = span {
            *words = in_feet(words);
        }
    }
}

fn convert_section(section: &mut Section, lore: &Lore) {
    section.note = section.note.as_deref().map(in_feet);
    section.blocks.iter_mut().for_each(|block| convert_block(block, lore));
    let way = section.id.strip_prefix("way-").and_then(|nth| lore.secrets.ways_in.get(nth.parse::<usize>().ok()?));
    section.blocks.extend(way.map(|way| Block::Aside("Checks", format!("{}.", way_checks(way.kind)).into())));
}

fn convert_block(block: &mut Block, lore: &Lore) {
    match block {
        Block::Section(section) => convert_section(section, lore),
        Block::Cards(cards) => cards.iter_mut().for_each(|card| convert_section(card, lore)),
        Block::Aside(label, text) => {
            convert_text(text);
            let told = text.plain().to_lowercase();
            let grade = GRADES.into_iter().find(|grade| told.starts_with(&grade.to_string()));
            let check = match (*label, grade) {
                ("Lock", Some(grade)) => format!(" DC {} to pick.", lock_dc(grade)),
                ("Hidden", _) => format!(" DC {HIDDEN_DC} to find."),
                ("Trap", _) => format!(" DC {NOTICE_DC} to notice, to jam or to dodge; where it wounds, 3d6."),
                ("Trip step" | "Treasure" | "Secret door", _) => format!(" DC {NOTICE_DC} to notice."),
                _ => String::new(),
            };
            *text = std::mem::take(text) + check;
        }
        Block::Paragraph(text) | Block::Detail(text) | Block::Quote(text) => convert_text(text),
        Block::List(items) => items.iter_mut().for_each(convert_text),
        Block::Facts(lines) | Block::Glance(lines) => lines.iter_mut().for_each(|(_, text)| convert_text(text)),
        Block::Table(table) => table.rows.iter_mut().flatten().for_each(convert_text),
        Block::Columns(blocks) => blocks.iter_mut().for_each(|block| convert_block(block, lore)),
        Block::Tabs(tabs) => {
            tabs.iter_mut().flat_map(|(_, blocks)| blocks).for_each(|block| convert_block(block, lore))
        }
        Block::Figure(_) | Block::Plan(..) | Block::Gallery(_) => {}
    }
}

const GRADES: [LockGrade; 3] = [LockGrade::Simple, LockGrade::Good, LockGrade::Masterly];

fn figures(lore: &Lore) -> Block {
    let (rules, mut kinds) = (Rules::standard(), Vec::<(&Troop, u32)>::new());
    for unit in &lore.garrison.army.units {
        match kinds.iter_mut().find(|(troop, _)| **troop == unit.troop) {
            Some((_, men)) => *men += unit.heads(),
            None => kinds.push((&unit.troop, unit.heads())),
        }
    }
    let row = |name: &str, count: String, line: String| [Text::strong(capitalised(name)), count.into(), line.into()];
    let line = |troop: &Troop| rules.stat_line(&troop.dismounted());
    let troops = kinds.iter().map(|&(troop, men)| row(&troop.name, men.to_string(), line(troop).to_string()));
    let best = kinds.iter().map(|&(troop, _)| line(troop)).max_by_key(|line| line.ac + line.hp);
    let officers = best.map(|best| row("an officer", String::new(), best.seasoned(2).to_string()));
    let servants = row("anyone else", String::new(), "AC 10, 6 hp, 30 ft. Knife or ladle +2 (1d4).".into());
    let locks = GRADES.map(|grade| format!("{grade} {}", lock_dc(grade))).join(", ");
    let dcs = [
        ("Locks", format!("DC to pick: {locks}.")),
        (
            "Doors",
            "AC 15 and 20 hp, or DC 18 to force if barred. A gate has 100 hp, and a portcullis is DC 25 to lift."
                .into(),
        ),
        ("Climbs", "Athletics: DC 10 with a rope, 13 for timber, 15 for rock, 20 for dressed stone.".into()),
        (
            "Sentries",
            "Stealth against what they notice, with advantage by night. Without the watchword, Deception is DC 18."
                .into(),
        ),
    ];
    let table = Block::table(["Who", "How many", "Figures"], troops.chain(officers).chain([servants]));
    Block::section("d20", "Game figures", vec![table, Block::facts(dcs)])
}
