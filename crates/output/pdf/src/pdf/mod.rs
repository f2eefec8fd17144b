//! Writes pages as a PDF file.

mod fonts;

use std::collections::BTreeMap;
use std::rc::Rc;

use escalade_terrain::{Bounds, DVec2};
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::TextRenderingMode;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};
use svg2pdf::usvg::Transform;

use crate::colour::Colour;
use crate::page::{Mark, Page};
use crate::picture::Graphic;
use crate::run::{MM_A_POINT, Run};
use crate::words::Words;
use fonts::Fonts;

struct Writer {
    pdf: Pdf,
    next: Ref,
    fonts: Fonts,
}

pub fn write(title: &str, pages: &[Page]) -> Vec<u8> {
    let mut next = Ref::new(1);
    let [catalogue, info, tree] = [(); 3].map(|()| next.bump());
    let ids: Vec<Ref> = pages.iter().map(|_| next.bump()).collect();
    let mut writer = Writer { pdf: Pdf::new(), fonts: Fonts::new(&mut next), next };
    for (page, &id) in pages.iter().zip(&ids) {
        writer.page(page, id, tree);
    }
    let bookmarks = writer.bookmarks(pages, &ids);
    let Writer { mut pdf, mut next, fonts } = writer;
    fonts.embed(&mut pdf, &mut next);
    pdf.pages(tree).kids(ids).count(pages.len() as i32);
    pdf.document_info(info).title(TextStr(title)).producer(TextStr("Escalade"));
    let mut catalogue = pdf.catalog(catalogue);
    catalogue.pages(tree).outlines(bookmarks);
    // Shrinking to fit, which most viewers do unless told, would spoil the scale of tiles and counters.
    catalogue.viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    catalogue.finish();
    in_fixed_order(&pdf.finish())
}

/// `svg2pdf` lists a picture's resources in an order that differs from run to run. Each is one line, such as
/// `/gs0 12 0 R`, and to sort those within their dictionary changes no meaning and moves no object.
fn in_fixed_order(pdf: &[u8]) -> Vec<u8> {
    let is_reference = |line: &[u8]| {
        line.starts_with(b"    ")
            && line.trim_ascii_start().starts_with(b"/")
            && (line.ends_with(b" 0 R\n") || line.ends_with(b" 0 R]\n"))
    };
    let mut lines: Vec<&[u8]> = pdf.split_inclusive(|&byte| byte == b'\n').collect();
    lines.chunk_by_mut(|a, b| is_reference(a) && is_reference(b)).for_each(<[_]>::sort);
    lines.concat()
}

impl Writer {
    fn page(&mut self, page: &Page, id: Ref, parent: Ref) {
        let (mut content, mut pictures) = (Content::new(), Vec::new());
        let (scale, size) = ((1.0 / MM_A_POINT) as f32, page.size / MM_A_POINT);
        content.transform([scale, 0.0, 0.0, -scale, 0.0, size.y as f32]);
        for mark in &page.marks {
            self.mark(mark, &mut content, &mut pictures);
        }
        let contents = self.next.bump();
        self.pdf.stream(contents, &deflated(&content.finish())).filter(Filter::FlateDecode);
        let mut page = self.pdf.page(id);
        page.parent(parent).media_box(Rect::new(0.0, 0.0, size.x as f32, size.y as f32)).contents(contents);
        let mut resources = page.resources();
        resources.fonts().pairs(self.fonts.names());
        resources.x_objects().pairs(pictures.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    }

    fn mark(&mut self, mark: &Mark, content: &mut Content, pictures: &mut Vec<(String, Ref)>) {
        match mark {
            Mark::Text { run, at } => self.text(run, *at, content),
            Mark::Line { points, width, colour } => {
                let [red, green, blue] = shares(*colour);
                content.set_stroke_rgb(red, green, blue).set_line_width(short(*width));
                for (nth, point) in points.iter().enumerate() {
                    let pen = if nth == 0 { Content::move_to } else { Content::line_to };
                    pen(content, short(point.x), short(point.y));
                }
                if points.first() == points.last() {
                    content.close_and_stroke()
                } else {
                    content.stroke()
                };
            }
            Mark::Fill { bounds, colour } => {
                fill_with(content, *colour);
                let [x, y, width, height] = corner_and_size(*bounds);
                content.rect(x, y, width, height).fill_nonzero();
            }
            Mark::Graphic { picture, bounds, turned } => {
                let (name, [x, y, width, height]) = (format!("P{}", pictures.len()), corner_and_size(*bounds));
                let upright = [width, 0.0, 0.0, -height, x, y + height];
                let matrix = if *turned { [0.0, -height, -width, 0.0, x + width, y + height] } else { upright };
                content.save_state().transform(matrix).x_object(Name(name.as_bytes())).restore_state();
                self.unseen_words(picture, matrix, content);
                pictures.push((name, self.picture(picture)));
            }
        }
    }

    /// `matrix` puts the unit square, which the picture fills, on the page.
    fn unseen_words(&mut self, picture: &Graphic, [a, b, c, d, e, f]: [f32; 6], content: &mut Content) {
        let [across, down] = picture.size.recip().as_vec2().to_array();
        let to_page = Transform::from_row(a, b, c, d, e, f).pre_translate(0.0, 1.0).pre_scale(across, -down);
        for Words { run, placing } in &picture.words {
            let to = to_page.pre_concat(*placing).pre_scale(1.0, -1.0);
            content.save_state().set_text_rendering_mode(TextRenderingMode::Invisible);
            self.letters(run, [to.sx, to.ky, to.kx, to.sy, to.tx, to.ty], content);
            content.restore_state();
        }
    }

    fn text(&mut self, run: &Run, at: DVec2, content: &mut Content) {
        fill_with(content, run.style.colour);
        self.letters(run, [1.0, 0.0, 0.0, -1.0, short(at.x), short(at.y)], content);
        let mut x = at.x;
        for glyph in &run.glyphs {
            if let Some(spare) = &glyph.spare {
                spare.draw(content, [x, at.y].map(short), short(run.style.size_mm));
            }
            x += glyph.advance * run.style.size_mm;
        }
    }

    fn letters(&mut self, run: &Run, matrix: [f32; 6], content: &mut Content) {
        // The font's table cannot say what a glyph that it lacks stands for.
        let is_lacking = run.glyphs.iter().any(|glyph| glyph.id == 0);
        if is_lacking {
            let words: String = run.glyphs.iter().map(|glyph| glyph.letters.as_str()).collect();
            content.begin_marked_content_with_properties(Name(b"Span")).properties().actual_text(TextStr(&words));
        }
        content.begin_text().set_text_matrix(matrix);
        self.fonts.show(run, content);
        content.end_text();
        if is_lacking {
            content.end_marked_content();
        }
    }

    fn picture(&mut self, picture: &Rc<Graphic>) -> Ref {
        // Numbered as they stand, since the order in which they are first mentioned is not fixed.
        let mut ids: BTreeMap<Ref, Ref> = picture.objects.refs().map(|old| (old, self.next.bump())).collect();
        picture.objects.renumber_into(&mut self.pdf, |old| *ids.entry(old).or_insert_with(|| self.next.bump()));
        ids[&picture.root]
    }

    fn bookmarks(&mut self, pages: &[Page], ids: &[Ref]) -> Ref {
        let root = self.next.bump();
        let chapters = pages.iter().zip(ids).flat_map(|(page, id)| page.chapters.iter().map(move |title| (title, *id)));
        let items: Vec<_> = chapters.map(|(title, page)| (self.next.bump(), title, page)).collect();
        for (nth, &(id, title, page)) in items.iter().enumerate() {
            let mut item = self.pdf.outline_item(id);
            item.parent(root).title(TextStr(title));
            if nth > 0 {
                item.prev(items[nth - 1].0);
            }
            if let Some(next) = items.get(nth + 1) {
                item.next(next.0);
            }
            item.dest().page(page).fit();
        }
        let mut outline = self.pdf.outline(root);
        if let (Some(first), Some(last)) = (items.first(), items.last()) {
            outline.first(first.0).last(last.0).count(items.len() as i32);
        }
        root
    }
}

fn fill_with(content: &mut Content, colour: Colour) {
    let [red, green, blue] = shares(colour);
    content.set_fill_rgb(red, green, blue);
}

fn shares(colour: Colour) -> [f32; 3] {
    colour.map(|level| short(f64::from(level) / 255.0))
}

fn corner_and_size(bounds: Bounds) -> [f32; 4] {
    [bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y].map(short)
}

/// With few digits to write.
fn short(number: f64) -> f32 {
    ((number * 1000.0).round() / 1000.0) as f32
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    const EFFORT: u8 = 6;
    compress_to_vec_zlib(bytes, EFFORT)
}
