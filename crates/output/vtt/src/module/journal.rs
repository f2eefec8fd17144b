//! A document as a journal entry, with a page for each chapter, keyed piece and room.

use std::collections::BTreeMap;

use escalade_base::text::escaped;
use escalade_document::{Block, Document, Picture, Section};
use serde_json::{Value, json};

use super::folder::Folder;

/// Who may read it by default.
pub const NOBODY: u8 = 0;
pub const EVERYBODY: u8 = 2;
/// The starts of the ids of the sections that have a page however deep they lie.
const PAGED: [&str; 3] = ["piece-", "room-", "like-"];

pub struct Journal {
    pub id: String,
    title: String,
    pages: Vec<Page>,
    /// The place among those of each section's page.
    anchors: BTreeMap<String, usize>,
}

struct Page {
    id: String,
    title: String,
    level: usize,
    html: String,
}

impl Journal {
    /// `key` is a word for it that no other of the module's has.
    pub fn of(key: &str, title: String, document: &Document, folder: &mut Folder) -> Journal {
        let html = format!("<p>{}</p>", escaped(&document.subtitle));
        let first = Page { id: folder.id(&format!("{key} cover")), title: document.title.clone(), level: 1, html };
        let mut journal = Journal { id: folder.id(key), title, pages: vec![first], anchors: BTreeMap::new() };
        for block in &document.blocks {
            match block {
                Block::Section(section) => journal.begin_page(section, 1, folder),
                other => journal.write(other, 0, folder),
            }
        }
        journal
    }

    /// The id of the page that a section is on.
    pub fn page_of(&self, section: &str) -> Option<&str> {
        self.anchors.get(section).map(|&page| &self.pages[page].id[..])
    }

    fn begin_page(&mut self, section: &Section, level: usize, folder: &mut Folder) {
        let html = section.note.iter().map(|note| format!("<p><em>{}</em></p>", escaped(note))).collect();
        let id = folder.id(&format!("{} {} {}", self.id, section.id, section.title));
        self.pages.push(Page { id, title: heading(section), level, html });
        self.fill(section, self.pages.len() - 1, folder);
    }

    fn fill(&mut self, section: &Section, page: usize, folder: &mut Folder) {
        self.anchors.insert(section.id.clone(), page);
        section.blocks.iter().for_each(|block| self.write(block, page, folder));
    }

    fn section(&mut self, section: &Section, page: usize, folder: &mut Folder) {
        if PAGED.iter().any(|start| section.id.starts_with(start)) {
            return self.begin_page(section, self.pages[page].level + 1, folder);
        }
        let note = section.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
        self.pages[page].html += &format!("<h3>{}</h3>", escaped(&(heading(section) + &note)));
        self.fill(section, page, folder);
    }

    fn write(&mut self, block: &Block, page: usize, folder: &mut Folder) {
        match block {
            Block::Section(section) => self.section(section, page, folder),
            Block::Cards(cards) => cards.iter().for_each(|card| self.section(card, page, folder)),
            Block::Columns(blocks) => blocks.iter().for_each(|block| self.write(block, page, folder)),
            Block::Tabs(tabs) => {
                for (title, blocks) in tabs {
                    self.pages[page].html += &format!("<h3>{}</h3>", escaped(title));
                    blocks.iter().for_each(|block| self.write(block, page, folder));
                }
            }
            Block::Figure(picture) | Block::Plan(picture, _) => self.picture(picture, page, folder),
            Block::Gallery(pictures) => pictures.iter().for_each(|picture| self.picture(picture, page, folder)),
            text => self.pages[page].html += &text.html(),
        }
    }

    fn picture(&mut self, picture: &Picture, page: usize, folder: &mut Folder) {
        let name = format!("journal/{}.svg", folder.id(picture.as_svg()));
        let (path, caption) = (folder.keep(&name, picture.as_svg().into()), escaped(&picture.caption));
        self.pages[page].html += &format!(r#"<figure><img src="{path}"><figcaption>{caption}</figcaption></figure>"#);
    }

    pub fn document(&self, readers: u8, folder: &Folder) -> Value {
        let page = |(page, sort): (&Page, u32)| {
            json!({
                "_id": page.id,
                "name": page.title,
                "type": "text",
                "title": { "show": true, "level": page.level.min(3) },
                "text": { "format": 1, "content": self.linked(&page.html) },
                "sort": sort * 1000,
                "_stats": folder.stamp(),
            })
        };
        json!({
            "_id": self.id,
            "name": self.title,
            "pages": self.pages.iter().zip(0..).map(page).collect::<Vec<_>>(),
            "ownership": { "default": readers },
            "folder": folder.id("journals"),
            "_stats": folder.stamp(),
        })
    }

    /// With each link to a section as Foundry writes one. A user's words are escaped, so hold no such link.
    fn linked(&self, html: &str) -> String {
        let html = inert(html);
        let mut stretches = html.split("<a href=\"#");
        let first = stretches.next().unwrap_or_default().to_owned();
        stretches.fold(first, |done, stretch| {
            let (section, rest) = stretch.split_once("\">").unwrap_or_default();
            let (words, rest) = rest.split_once("</a>").unwrap_or_default();
            match self.page_of(section).filter(|_| !words.contains('}')) {
                Some(page) => format!("{done}@UUID[JournalEntry.{}.JournalEntryPage.{page}]{{{words}}}{rest}", self.id),
                None => format!("{done}{words}{rest}"),
            }
        })
    }
}

/// Foundry takes `@Word[…]` for a link and `[[…]]` for a roll. An unseen word joiner keeps each as text.
pub fn inert(html: &str) -> String {
    html.replace('[', "\u{2060}[")
}

fn heading(section: &Section) -> String {
    section.badge.iter().map(|badge| format!("{badge}. ")).chain([section.title.clone()]).collect()
}
