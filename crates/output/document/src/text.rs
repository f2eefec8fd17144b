//! A run of words. Nothing in it is ever read as markup.

use std::ops::Add;

/// Built up with `+`: `Text::strong("Hugh") + " keeps " + Text::link("k3", "the gate")`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(pub Vec<Span>);

#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    Plain(String),
    Strong(String),
    Emphasis(String),
    /// One of the program's own ids, never a user's words.
    Code(&'static str),
    /// To the section with this id.
    Link {
        to: String,
        words: String,
    },
}

impl Text {
    pub fn strong(words: impl Into<String>) -> Text {
        Text(vec![Span::Strong(words.into())])
    }

    pub fn emphasis(words: impl Into<String>) -> Text {
        Text(vec![Span::Emphasis(words.into())])
    }

    pub fn code(id: &'static str) -> Text {
        Text(vec![Span::Code(id)])
    }

    pub fn link(to: impl Into<String>, words: impl Into<String>) -> Text {
        Text(vec![Span::Link { to: to.into(), words: words.into() }])
    }

    pub fn joined(items: impl IntoIterator<Item = Text>, between: &str) -> Text {
        items.into_iter().reduce(|so_far, item| so_far + between + item).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The words alone.
    pub fn plain(&self) -> String {
        let words = self.0.iter().map(|span| match span {
            Span::Plain(words) | Span::Strong(words) | Span::Emphasis(words) | Span::Link { words, .. } => &words[..],
            Span::Code(id) => id,
        });
        words.collect()
    }
}

impl<Words: Into<String>> From<Words> for Text {
    fn from(words: Words) -> Text {
        let words = words.into();
        Text(if words.is_empty() { Vec::new() } else { vec![Span::Plain(words)] })
    }
}

impl<T: Into<Text>> Add<T> for Text {
    type Output = Text;

    fn add(mut self, more: T) -> Text {
        self.0.extend(more.into().0);
        self
    }
}
