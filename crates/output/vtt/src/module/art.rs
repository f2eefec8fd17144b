//! The pictures of tokens and tiles, as SVG.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use escalade_base::text::escaped;
use escalade_terrain::DVec2;

use super::contents::{Role, Token};

const TOKEN_PX: u32 = 256;

fn svg([width, height]: [u32; 2], [across, down]: [u32; 2], body: &str) -> Vec<u8> {
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {across} {down}""#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>"#).into_bytes()
}

/// A head and shoulders in a ring, over the initials of its name.
pub fn token(Token { name, role, .. }: &Token) -> Vec<u8> {
    const FACE: &str = r##"<path d="M17 88q2-27 33-29q31 2 33 29q-33 17-66 0z"/><ellipse cx="50" cy="43" rx="14" ry="16" fill="#e3bb92"/>"##;
    let (colour, head) = match role {
        // A kettle hat and a spear.
        Role::Sentry => (
            "#2f5c94",
            r##"<path d="M35 35q0-17 15-17t15 17l9 5H26z" fill="#9aa3ad"/><path d="M78 82V33h-3l4-13 4 13h-3v49z" fill="#5b4630"/>"##,
        ),
        // A hood.
        Role::Household => ("#3d7345", r#"<path d="M29 64q-6-35 21-45q27 10 21 45l-9-6q7-24-12-27q-19 3-12 27z"/>"#),
        // A closed helm.
        Role::Foe => (
            "#9c2620",
            r##"<path d="M34 59V30q16-15 32 0v29q-16 7-32 0z" fill="#5f666e"/><path d="M38 38h24v4H52v13h-4V42H38z" fill="#16130f"/>"##,
        ),
    };
    let words = name.split_whitespace().filter_map(|word| word.chars().next()).filter(|it| !it.is_lowercase());
    let initials: Vec<char> = words.filter(|letter| letter.is_alphanumeric()).collect();
    let initials = escaped(&String::from_iter(&initials[initials.len().saturating_sub(2)..]));
    let body = format!(
        r##"<clipPath id="in"><circle cx="50" cy="50" r="45"/></clipPath><circle cx="50" cy="50" r="45" fill="#f1e7cf"/>
<g clip-path="url(#in)" fill="{colour}" stroke="#2a2118" stroke-width="1.2">{FACE}{head}</g>
<circle cx="50" cy="50" r="46" fill="none" stroke="{colour}" stroke-width="6"/>
<text x="50" y="85" font-family="serif" font-weight="bold" font-size="19" text-anchor="middle" fill="#fff">{initials}</text>"##
    );
    svg([TOKEN_PX; 2], [100; 2], &body)
}

/// A JPEG that is clear outside some outlines, which are in squares. A PNG of it would be ten times as large.
pub fn cut_out(jpeg: &[u8], squares: [u32; 2], pixels: u32, outlines: &[Vec<DVec2>]) -> Vec<u8> {
    let (clip, [across, down]) = (path(outlines), squares);
    let body = format!(
        r#"<clipPath id="in"><path d="{clip}"/></clipPath><image width="{across}" height="{down}" clip-path="url(#in)" href="data:image/jpeg;base64,{}"/>"#,
        STANDARD.encode(jpeg)
    );
    svg(squares.map(|side| side * pixels), squares, &body)
}

/// Dark earth, with galleries of these outlines dug in it.
pub fn mine(squares: [u32; 2], pixels: u32, outlines: &[Vec<DVec2>]) -> Vec<u8> {
    let body = format!(
        r##"<rect width="100%" height="100%" fill="#1d140c"/><path d="{}" fill="#8a6c47" stroke="#4a341e" stroke-width="0.15"/>"##,
        path(outlines)
    );
    svg(squares.map(|side| side * pixels), squares, &body)
}

fn path(outlines: &[Vec<DVec2>]) -> String {
    let corners = |outline: &Vec<DVec2>| outline.iter().map(|at| format!("{:.3} {:.3} ", at.x, at.y)).collect();
    outlines.iter().map(corners).map(|corners: String| format!("M{corners}z")).collect()
}
