//! A tincture outside the blazon.

use escalade_tradition::Tincture;

pub(super) struct Hue {
    /// As anyone would call it.
    pub colour: &'static str,
    /// A roundel's name tells its tincture.
    pub roundel: &'static str,
    pub paint: &'static str,
}

pub(super) fn hue(tincture: Tincture) -> Hue {
    let (colour, roundel, paint) = match tincture {
        Tincture::Or => ("gold", "bezant", "#e9b934"),
        Tincture::Argent => ("white", "plate", "#f5f2e9"),
        Tincture::Gules => ("red", "torteau", "#b5271f"),
        Tincture::Azure => ("blue", "hurt", "#24529c"),
        Tincture::Sable => ("black", "pellet", "#322e2c"),
        Tincture::Vert => ("green", "pomme", "#287441"),
        Tincture::Purpure => ("purple", "golpe", "#6e3182"),
    };
    Hue { colour, roundel, paint }
}
