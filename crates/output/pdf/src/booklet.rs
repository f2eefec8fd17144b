//! A document as a booklet, with a cover that lists its chapters.

use std::rc::Rc;

use escalade_base::Result;
use escalade_document::Document;
use escalade_terrain::{DVec2, dvec2};

use crate::colour::{FAINT, INK, RED, RULE};
use crate::flow::{Flow, number};
use crate::page::{Mark, Page, fitted, rectangle};
use crate::picture::Graphic;
use crate::run::Style;
use crate::{Paper, pdf};

const TITLE: Style = Style::points(34.0).bold().coloured(RED);
const SUBTITLE: Style = Style::points(13.0).italic();
const ENTRY: Style = Style::points(11.0);
const FOOTER: Style = Style::points(8.0).coloured(FAINT);
const EMBLEM_MM: f64 = 52.0;
const CONTENTS_WIDTH_MM: f64 = 100.0;

pub fn booklet(document: &Document, paper: Paper) -> Result<Vec<u8>> {
    let mut flow = Flow::on(paper);
    flow.blocks(&document.blocks, 0)?;
    bind(document, flow, paper)
}

/// A booklet whose chapters can be handed out.
pub fn sheets(document: &Document, paper: Paper) -> Result<Vec<u8>> {
    let mut flow = Flow::on(paper);
    flow.handouts(&document.blocks)?;
    bind(document, flow, paper)
}

/// The cover is the document's, and the pages are the flow's.
pub fn bind(document: &Document, flow: Flow, paper: Paper) -> Result<Vec<u8>> {
    let mut pages = flow.pages();
    let emblem = document.emblem.as_ref().map(Graphic::of).transpose()?;
    pages.insert(0, cover(document, emblem, &pages, paper));
    number(&mut pages, &document.title);
    Ok(pdf::write(&document.title, &pages))
}

fn cover(document: &Document, emblem: Option<Rc<Graphic>>, pages: &[Page], paper: Paper) -> Page {
    let mut page = Page::new(paper.size());
    let border = page.printable().grown(-6.0);
    let (middle, width, title_y) = (border.centre().x, border.size().x - 16.0, 0.38 * page.size.y);
    page.marks.extend([Mark::outline(border, 0.6, INK), Mark::outline(border.grown(-1.4), 0.2, INK)]);
    if let Some(picture) = emblem {
        let room = rectangle(dvec2(middle - EMBLEM_MM / 2.0, title_y - EMBLEM_MM - 16.0), DVec2::splat(EMBLEM_MM));
        page.marks.push(Mark::Graphic { bounds: fitted(picture.size, room), picture, turned: false });
    }
    page.marks.push(TITLE.fit(&document.title, width).centred(dvec2(middle, title_y)));
    page.marks.push(SUBTITLE.fit(&document.subtitle, width).centred(dvec2(middle, title_y + 13.0)));
    page.marks.push(FOOTER.fit(&document.footer, width).centred(dvec2(middle, border.max.y - 8.0)));

    let chapters =
        pages.iter().zip(2..).flat_map(|(page, number)| page.chapters.iter().map(move |title| (title, number)));
    let (chapters, top): (Vec<(&String, u32)>, _) = (chapters.collect(), title_y + 36.0);
    let step = ((border.max.y - 16.0 - top) / chapters.len() as f64).min(7.0);
    for (nth, (title, number)) in chapters.into_iter().enumerate() {
        let [left, right] = [-0.5, 0.5].map(|side| dvec2(middle + side * CONTENTS_WIDTH_MM, top + nth as f64 * step));
        let (title, number) = (ENTRY.fit(title, 0.85 * CONTENTS_WIDTH_MM), ENTRY.set(&number.to_string()));
        let leader = [left + dvec2(title.width() + 2.0, 1.1), right - dvec2(number.width() + 2.0, -1.1)];
        page.marks.extend([title.starting(left), Mark::hairline(leader[0], leader[1], RULE), number.ending(right)]);
    }
    page
}
