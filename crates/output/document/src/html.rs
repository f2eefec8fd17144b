//! A document as a web page.

use maud::{Markup, Render, html};

use super::{Block, Document, Link, Picture, Section, Span, Table, Text};
use crate::page::page;

/// In pixels. A wider plan has the page to itself.
const WIDEST_BESIDE_TEXT: f64 = 720.0;

impl Document {
    /// One self-contained file.
    pub fn html(&self) -> String {
        self.html_with(&html! {})
    }

    /// The same, with markup of the caller's own before the first block.
    pub fn html_with(&self, lead: &Markup) -> String {
        let contents = self.blocks.iter().filter_map(|block| match block {
            Block::Section(section) => Some(section),
            _ => None,
        });
        let body = html! {
            header {
                @if let Some(emblem) = &self.emblem { img src=(emblem.address()) alt=(emblem.caption); }
                div { h1 { (self.title) } p { (self.subtitle) } }
            }
            @if contents.clone().count() > 1 {
                nav { @for section in contents { a href={ "#" (section.id) } { (section.title) } } }
            }
            main { (lead) (Writer::default().blocks(&self.blocks, 2)) }
            @if !self.footer.is_empty() { footer { (self.footer) } }
        };
        page(&self.title, &body)
    }
}

impl Block {
    /// It alone, for another program's page.
    pub fn html(&self) -> String {
        Writer::default().block(self, 2).into_string()
    }
}

#[derive(Default)]
struct Writer {
    tab_sets: usize,
}

impl Writer {
    fn blocks(&mut self, blocks: &[Block], level: usize) -> Markup {
        html! { @for block in blocks { (self.block(block, level)) "\n" } }
    }

    fn block(&mut self, block: &Block, level: usize) -> Markup {
        match block {
            Block::Section(section) => self.section(section, level),
            Block::Cards(cards) => html! { div.cards { @for card in cards { (self.section(card, level)) } } },
            Block::Detail(text) => html! { p.detail { (text) } },
            Block::Plan(picture, width) => html! {
                div.plan.narrow[*width <= WIDEST_BESIDE_TEXT] style={ "--width:" (width.round()) "px" } {
                    img src=(picture.address()) alt=(picture.caption);
                }
            },
            Block::Paragraph(text) => html! { p { (text) } },
            Block::Quote(text) => html! { blockquote { (text) } },
            Block::Aside(label, text) => html! { aside { b { (label) } " " (text) } },
            Block::List(items) => html! { ul { @for item in items { li { (item) } } } },
            Block::Facts(facts) | Block::Glance(facts) => html! {
                dl class=[matches!(block, Block::Glance(_)).then_some("box")] {
                    @for (label, text) in facts { dt { (label) } dd { (text) } }
                }
            },
            Block::Table(table) => table.render(),
            Block::Figure(picture) => picture.render(),
            Block::Gallery(pictures) => html! { div.gallery { @for picture in pictures { (picture) } } },
            Block::Columns(blocks) => html! { div.columns { (self.blocks(blocks, level + 1)) } },
            Block::Tabs(tabs) => self.tabs(tabs, level),
        }
    }

    fn section(&mut self, section: &Section, level: usize) -> Markup {
        html! { section id=(section.id) { (heading(section, level)) (self.blocks(&section.blocks, level + 1)) } }
    }

    fn tabs(&mut self, tabs: &[(String, Vec<Block>)], level: usize) -> Markup {
        self.tab_sets += 1;
        let set = format!("tabs-{}", self.tab_sets);
        html! {
            div.tabs {
                @for (place, (title, blocks)) in tabs.iter().enumerate() {
                    input type="radio" name=(set) id={ (set) "-" (place) } checked[place == 0];
                    label for={ (set) "-" (place) } { (title) }
                    div { (self.blocks(blocks, level + 1)) }
                }
            }
        }
    }
}

fn heading(section: &Section, level: usize) -> Markup {
    let words = html! {
        @if let Some(badge) = &section.badge { span.badge { (badge) } " " }
        (section.title)
        @if let Some(note) = &section.note { " " small { (note) } }
    };
    match level {
        2 => html! { h2 { (words) } },
        3 => html! { h3 { (words) } },
        4 => html! { h4 { (words) } },
        _ => html! { h5 { (words) } },
    }
}

impl Render for Text {
    fn render(&self) -> Markup {
        html! {
            @for span in &self.0 {
                @match span {
                    Span::Plain(words) => (words),
                    Span::Strong(words) => strong { (words) },
                    Span::Emphasis(words) => em { (words) },
                    Span::Code(words) => code { (words) },
                    Span::Link { to, words } => a href={ "#" (to) } { (words) },
                }
            }
        }
    }
}

impl Render for Table {
    fn render(&self) -> Markup {
        let classes: Vec<_> = (0..self.heads.len()).map(|column| self.is_figures(column).then_some("number")).collect();
        let wordy = self.is_wordy();
        html! {
            div.scroll { table class=[wordy.then_some("wordy")] {
                thead { tr { @for (head, class) in self.heads.iter().zip(&classes) { th class=[class] { (head) } } } }
                tbody { @for row in &self.rows { tr {
                    @for ((cell, head), class) in row.iter().zip(&self.heads).zip(&classes) {
                        td class=[class] data-head=[wordy.then_some(head)] { (cell) }
                    }
                } } }
            } }
        }
    }
}

impl Render for Picture {
    fn render(&self) -> Markup {
        let image = html! { img src=(self.address()) alt=(self.caption); };
        let place = |link: &Link| {
            let [[left, top], [width, height]] = [link.corner, link.size].map(|pair| pair.map(|share| 100.0 * share));
            format!("left:{left:.2}%;top:{top:.2}%;width:{width:.2}%;height:{height:.2}%")
        };
        html! {
            @if self.links.is_empty() {
                figure { (image) figcaption { (self.caption) } }
            } @else {
                figure.chart {
                    div { (image) @for link in &self.links { a href={ "#" (link.to) } title=(link.title) style=(place(link)) {} } }
                    figcaption { (self.caption) }
                }
            }
        }
    }
}
