//! Words for pieces and parts, in node names, labels and file names.

use escalade_castle::{Form, Part, Piece};

pub fn kind_of(piece: &Piece) -> &'static str {
    (&piece.kind).into()
}

/// Its name in the key, or else its kind.
pub fn title_of(piece: &Piece) -> &str {
    piece.name.as_deref().unwrap_or(kind_of(piece))
}

pub fn form_of(part: &Part) -> String {
    match &part.form {
        Form::Wall(_) => "wall".into(),
        Form::Battlement(battlement) => battlement.crest.to_string(),
        Form::Floor(floor) => floor.kind.to_string(),
        Form::Stair(_) => "stair".into(),
        Form::Door(door) => door.kind.to_string(),
        Form::Bridge(_) => "drawbridge".into(),
        Form::Roof(_) => "roof".into(),
    }
}

/// Lower-case ASCII words joined by hyphens, which no engine or file system alters.
pub fn slug(title: &str) -> String {
    const MOST_WORDS: usize = 8;
    let plain = title.to_ascii_lowercase().replace(['\'', '’'], "");
    let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| &word[..word.len().min(20)]).take(MOST_WORDS).collect::<Vec<_>>().join("-")
}
