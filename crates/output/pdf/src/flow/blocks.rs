//! Each kind of block, as strips.

use std::rc::Rc;

use escalade_base::Result;
use escalade_document::{self as document, Block, Section, Text};
use escalade_terrain::{Bounds, DVec2, dvec2};

use super::lines::Words;
use super::{Flow, Strip, stack};
use crate::colour::{Colour, FAINT, INK, RED, RULE, WASH};
use crate::page::{Mark, fitted, rectangle};
use crate::picture::Graphic;
use crate::run::Style;

const BODY: Style = Style::points(10.0);
const DETAIL: Style = Style::points(8.5).coloured(FAINT);
const CAPTION: Style = Style::points(9.0).italic().coloured(FAINT);
/// By depth; the last serves for all that are deeper.
const HEADINGS: [Style; 3] =
    [Style::points(18.0).bold().coloured(RED), Style::points(13.0).bold(), Style::points(11.0).bold()];
const PARAGRAPH_MM: f64 = 1.8;
const INDENT_MM: f64 = 4.0;
/// A picture is drawn no larger than this, so that the lettering in all of them is of much the same size.
const MM_A_UNIT: f64 = 0.165;
/// A picture that fills a page leaves this for its heading and caption, and may reach this far into each margin.
const ABOUT_A_PLATE_MM: f64 = 27.0;
const OVERHANG_MM: f64 = 9.0;

impl Flow {
    pub fn blocks(&mut self, blocks: &[Block], depth: usize) -> Result<()> {
        for (nth, block) in blocks.iter().enumerate() {
            self.block(block, depth)?;
            // An example stays with its working.
            let is_worked = matches!((block, blocks.get(nth + 1)), (Block::Aside(..), Some(Block::Facts(_))));
            self.strips.last_mut().into_iter().for_each(|last| last.leads |= is_worked);
        }
        Ok(())
    }

    fn block(&mut self, block: &Block, depth: usize) -> Result<()> {
        match block {
            Block::Section(section) => self.section(section, depth)?,
            Block::Paragraph(text) => self.paragraph(text),
            Block::Quote(text) => {
                self.boxed(text, BODY.italic(), |strip, _| (rectangle(DVec2::ZERO, dvec2(0.6, strip)), RULE))
            }
            Block::Aside(label, text) => {
                let text = Text::strong(format!("{label}. ")) + text.clone();
                self.boxed(&text, BODY, |strip, width| (rectangle(DVec2::ZERO, dvec2(width, strip)), WASH));
            }
            Block::List(items) => self.labelled(items.iter().map(|item| ("•", item))),
            Block::Facts(facts) | Block::Glance(facts) => {
                self.labelled(facts.iter().map(|(label, text)| (*label, text)))
            }
            Block::Table(table) => self.table(table),
            Block::Figure(picture) => self.figure(Graphic::of(picture)?, &picture.caption),
            Block::Plan(picture, _) => self.figure(Graphic::of(picture)?, ""),
            Block::Detail(text) => _ = self.lines(text, DETAIL, 0.0, self.room.x),
            Block::Columns(blocks) => self.columns(blocks, depth.max(2))?,
            Block::Cards(cards) => self.cards(cards, depth.max(2))?,
            Block::Gallery(pictures) => self.gallery(pictures)?,
            Block::Tabs(tabs) => tabs.iter().try_for_each(|(_, blocks)| self.blocks(blocks, depth + 1))?,
        }
        Ok(())
    }

    fn section(&mut self, section: &Section, depth: usize) -> Result<()> {
        let badge = section.badge.as_ref().map_or(String::new(), |badge| format!("{badge}  "));
        self.heading(&format!("{badge}{}", section.title), section.note.as_deref().unwrap_or_default(), depth);
        self.blocks(&section.blocks, depth + 1)
    }

    /// Down one column and then the next, with room over each for a heading.
    fn columns(&mut self, blocks: &[Block], depth: usize) -> Result<()> {
        let mut column = self.column();
        column.blocks(blocks, depth)?;
        self.in_pairs(&stack(&column.strips, self.room.y - ABOUT_A_PLATE_MM * 0.75));
        Ok(())
    }

    fn cards(&mut self, cards: &[Section], depth: usize) -> Result<()> {
        let mut columns = Vec::new();
        for card in cards {
            let mut column = self.column();
            column.section(card, depth)?;
            columns.extend(stack(&column.strips, self.room.y));
        }
        self.in_pairs(&columns);
        Ok(())
    }

    /// Each section starts a page, and each of its own sections is kept whole.
    pub fn handouts(&mut self, blocks: &[Block]) -> Result<()> {
        for block in blocks {
            let Block::Section(chapter) = block else {
                self.block(block, 0)?;
                continue;
            };
            self.chapter(&chapter.title, chapter.note.as_deref().unwrap_or_default());
            for block in &chapter.blocks {
                let first = self.strips.len();
                self.block(block, 1)?;
                if matches!(block, Block::Section(_) | Block::Table(_)) {
                    self.strips[first..].iter_mut().rev().skip(1).for_each(|strip| strip.leads = true);
                }
            }
        }
        Ok(())
    }

    /// A heading that starts a page.
    pub fn chapter(&mut self, title: &str, note: &str) {
        self.heading(title, note, 0).starts_page = true;
    }

    pub fn heading(&mut self, title: &str, note: &str, depth: usize) -> &mut Strip {
        let style = HEADINGS[depth.min(HEADINGS.len() - 1)];
        let (height, run) = (1.4 * style.size_mm, style.fit(title, self.room.x));
        let (after, baseline) = (run.width() + INDENT_MM, style.size_mm);
        let note = CAPTION.fit(note, (self.room.x - after).max(INDENT_MM));
        let mut marks =
            vec![Mark::Text { run, at: dvec2(0.0, baseline) }, Mark::Text { run: note, at: dvec2(after, baseline) }];
        if depth == 0 {
            marks.push(Mark::hairline(dvec2(0.0, height), dvec2(self.room.x, height), INK));
        }
        let chapters = Vec::from_iter((depth == 0).then(|| title.to_owned()));
        self.strips.push_mut(Strip {
            height,
            marks,
            space: 1.1 * style.size_mm,
            leads: true,
            chapters,
            ..Strip::default()
        })
    }

    pub fn paragraph(&mut self, text: &Text) {
        self.lines(text, BODY, 0.0, self.room.x);
    }

    /// Indented, over a fill that `behind` gives for the height of a line and the width of the text.
    fn boxed(&mut self, text: &Text, style: Style, behind: fn(f64, f64) -> (Bounds, Colour)) {
        let width = self.room.x;
        for strip in self.lines(text, style, INDENT_MM, width - INDENT_MM / 2.0) {
            // They overlap a little, or a viewer may show a seam.
            let (bounds, colour) = behind(strip.height + 0.1, width);
            strip.marks.insert(0, Mark::Fill { bounds, colour });
        }
    }

    fn labelled<'a>(&mut self, items: impl Iterator<Item = (&'a str, &'a Text)> + Clone) {
        let style = BODY.bold().coloured(FAINT);
        let widest =
            items.clone().map(|(label, _)| style.set(label).width()).fold(0.0, f64::max).min(self.room.x / 4.0);
        for (nth, (label, text)) in items.enumerate() {
            if let Some(first) = self.lines(text, BODY, widest + INDENT_MM * 0.7, self.room.x).first_mut() {
                first.space = if nth == 0 { PARAGRAPH_MM } else { PARAGRAPH_MM / 3.0 };
                first.marks.insert(0, style.fit(label, widest).starting(dvec2(0.0, first.height / 2.0)));
            }
        }
    }

    /// Neither the first line nor the last is left alone on a page.
    fn lines(&mut self, text: &Text, style: Style, left: f64, right: f64) -> &mut [Strip] {
        let (words, first) = (Words::of(text, style), self.strips.len());
        let (lines, height) = (words.lines(right - left), words.line_height);
        let count = lines.len();
        self.strips.extend(lines.into_iter().enumerate().map(|(nth, line)| Strip {
            height,
            marks: line.starting(dvec2(left, height / 2.0)).collect(),
            space: if nth == 0 { PARAGRAPH_MM } else { 0.0 },
            leads: nth + 1 < count && (nth == 0 || nth + 2 == count),
            ..Strip::default()
        }));
        &mut self.strips[first..]
    }

    /// One that is far too wide for the text is turned, to fill a page.
    pub fn figure(&mut self, picture: Rc<Graphic>, caption: &str) {
        let room = self.room + dvec2(2.0 * OVERHANG_MM, -ABOUT_A_PLATE_MM);
        let on_its_side = dvec2(picture.size.y, picture.size.x);
        let scale = |shape: DVec2| (room / shape).min_element().min(MM_A_UNIT);
        let turned = scale(picture.size) < 0.8 * MM_A_UNIT && scale(on_its_side) > 1.15 * scale(picture.size);
        let shape = if turned { on_its_side } else { picture.size };
        let size = shape * scale(shape);
        let bounds = rectangle(dvec2((self.room.x - size.x) / 2.0, 0.0), size);
        self.captioned(
            vec![Mark::Graphic { picture, bounds, turned }],
            size.y,
            &[(caption, self.room.x / 2.0)],
            self.room.x,
        );
    }

    fn gallery(&mut self, pictures: &[document::Picture]) -> Result<()> {
        const ABREAST: usize = 4;
        let size = self.room.x / ABREAST as f64;
        for row in pictures.chunks(ABREAST) {
            let (mut marks, mut captions) = (Vec::new(), Vec::new());
            for (nth, shown) in row.iter().enumerate() {
                let (picture, place) =
                    (Graphic::of(shown)?, rectangle(dvec2(nth as f64 * size, 0.0), DVec2::splat(size)));
                marks.push(Mark::Graphic { bounds: fitted(picture.size, place.grown(-1.0)), picture, turned: false });
                captions.push((shown.caption.as_str(), place.centre().x));
            }
            self.captioned(marks, size, &captions, size);
        }
        Ok(())
    }

    /// Each caption comes with its middle, and is no wider than `width`.
    fn captioned(&mut self, mut marks: Vec<Mark>, height: f64, captions: &[(&str, f64)], width: f64) {
        let y = height + CAPTION.size_mm;
        marks.extend(captions.iter().map(|&(caption, x)| CAPTION.fit(caption, width).centred(dvec2(x, y))));
        self.strips.push(Strip { height: y + CAPTION.size_mm, marks, space: 1.5 * PARAGRAPH_MM, ..Strip::default() });
    }
}
