//! All that can be reworded in a castle's lore, for the page's forms.

use escalade_base::Result;
use escalade_lore::Field;
use serde::Serialize;
use ts_rs::TS;

use crate::spec::CastleSpec;
use crate::{App, Call, Reply};

#[derive(Serialize, TS)]
pub(super) struct LoreFields {
    fields: Vec<LoreField>,
    /// The places in the castle's `lore` of edits to things that it no longer has.
    idle: Vec<usize>,
}

#[derive(Serialize, TS)]
struct LoreField {
    id: String,
    group: String,
    label: String,
    value: String,
    #[ts(type = r#""name" | "text" | "age" | "sex""#)]
    kind: String,
    /// The piece that it describes.
    piece: Option<u32>,
}

pub(super) fn fields(app: &mut App, call: &Call) -> Result<Reply> {
    let mut spec: CastleSpec = call.sole("castle")?;
    let edits = std::mem::take(&mut spec.lore);
    let folio = app.castle(&spec)?;
    let mut lore = folio.lore.clone();
    let idle = lore.edit(&folio.castle, &edits)?;
    let field = |(Field { id, .. }, Field { group, label, value, kind, piece, .. })| LoreField {
        id,
        group,
        label,
        value,
        kind: kind.to_string(),
        piece: piece.map(|id| id.0),
    };
    let fields = folio.lore.fields(&folio.castle).into_iter().zip(lore.fields(&folio.castle));
    Reply::json(&LoreFields { fields: fields.map(field).collect(), idle })
}
