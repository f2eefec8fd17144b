//! What a castle can be written as.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    GeoJson,
    Plan,
    Svg,
    Png,
    /// A battle map's picture alone.
    Jpeg,
    Html,
    Markdown,
    Pdf,
    UniversalVtt,
    Foundry,
    /// Every floor for one virtual tabletop, with the gazetteer.
    Pack,
    Glb,
    Nav,
    Stl,
    ThreeMf,
}

impl Format {
    pub const BY_EXTENSION: &[(&str, Format)] = &[
        ("json", Format::Json),
        ("geojson", Format::GeoJson),
        ("plan.toml", Format::Plan),
        ("svg", Format::Svg),
        ("png", Format::Png),
        ("jpg", Format::Jpeg),
        ("html", Format::Html),
        ("md", Format::Markdown),
        ("pdf", Format::Pdf),
        ("dd2vtt", Format::UniversalVtt),
        ("uvtt", Format::UniversalVtt),
        ("foundry.json", Format::Foundry),
        ("zip", Format::Pack),
        ("glb", Format::Glb),
        ("nav.json", Format::Nav),
        ("stl", Format::Stl),
        ("3mf", Format::ThreeMf),
    ];
}

/// A file, and any that must lie beside it.
pub struct Export {
    pub bytes: Vec<u8>,
    /// Their names and contents.
    pub beside: Vec<(String, Vec<u8>)>,
}
