//! STL and 3MF.

use std::fmt::Write as _;
use std::io::{Cursor, Write as _};

use escalade_base::text::escaped;
use escalade_terrain::{DVec2, DVec3};
use zip::write::SimpleFileOptions;

use super::{Item, Print, weight};
use crate::names::slug;

const XML: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
const CONTENT_TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
"#;
const RELATIONSHIPS: &str = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Target="/3D/3dmodel.model" Id="rel0" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
"#;

impl Item {
    /// Its name, fit for a file.
    pub fn stem(&self) -> String {
        slug(&self.name)
    }

    /// Binary STL.
    pub fn stl(&self) -> Vec<u8> {
        stl(&[(self, DVec3::ZERO)])
    }
}

impl Print {
    /// Binary STL, with the items side by side.
    pub fn stl(&self) -> Vec<u8> {
        stl(&self.laid_out())
    }

    /// A named object for each item.
    pub fn three_mf(&self) -> Vec<u8> {
        self.three_mf_of(&self.laid_out())
    }

    /// A 3MF for each plate, with a name for it such as `plate-07-supports`.
    pub fn plate_files(&self) -> Vec<(String, Vec<u8>)> {
        let file = |nth| (self.plate_name(nth), self.three_mf_of(&Vec::from_iter(self.on_plate(nth, DVec2::ZERO))));
        (0..self.plates.len()).map(file).collect()
    }

    /// What is on each plate, what it weighs, and where it needs supports.
    pub fn plate_list(&self) -> String {
        let mut text =
            format!("{}\n\n{}.\nWeights are for {}, without supports.\n", self.title, self.bulk(), Print::SETTINGS);
        for nth in 0..self.plates.len() {
            let items = || self.on_plate(nth, DVec2::ZERO).map(|(item, _)| item);
            text += &format!("\n{}: {}\n", self.plate_name(nth), weight(items().map(|item| item.grams).sum()));
            for item in items() {
                let supports = item.supports_from_mm.map(|mm| format!("; needs supports from {mm:.0} mm up"));
                text += &format!("  {}: {}{}\n", item.name, weight(item.grams), supports.unwrap_or_default());
            }
        }
        text
    }

    fn plate_name(&self, nth: usize) -> String {
        let digits = self.plates.len().to_string().len().max(2);
        format!("plate-{:0digits$}{}", nth + 1, if self.plates[nth].needs_supports { "-supports" } else { "" })
    }

    fn on_plate(&self, nth: usize, corner: DVec2) -> impl Iterator<Item = (&Item, DVec3)> {
        self.plates[nth].items.iter().map(move |&(item, at)| (&self.items[item], (corner + at).extend(0.0)))
    }

    fn three_mf_of(&self, items: &[(&Item, DVec3)]) -> Vec<u8> {
        let model = self.model(items).expect("a string takes any write");
        let entries =
            [("[Content_Types].xml", CONTENT_TYPES), ("_rels/.rels", RELATIONSHIPS), ("3D/3dmodel.model", &model)];
        zipped(entries).expect("memory takes any write")
    }

    fn model(&self, items: &[(&Item, DVec3)]) -> Result<String, std::fmt::Error> {
        let mut xml = String::new();
        writeln!(
            xml,
            r#"<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">"#
        )?;
        writeln!(xml, r#"<metadata name="Title">{}</metadata>"#, escaped(&self.title))?;
        writeln!(xml, r#"<metadata name="Description">Scale 1:{:.0}</metadata><resources>"#, self.ratio)?;
        for ((item, _), id) in items.iter().zip(1..) {
            writeln!(xml, r#"<object id="{id}" type="model" name="{}"><mesh><vertices>"#, escaped(&item.name))?;
            for DVec3 { x, y, z } in &item.mesh.points {
                writeln!(xml, r#"<vertex x="{x:.4}" y="{y:.4}" z="{z:.4}"/>"#)?;
            }
            writeln!(xml, "</vertices><triangles>")?;
            for [a, b, c] in item.mesh.faces.iter().map(|face| face.corners) {
                writeln!(xml, r#"<triangle v1="{a}" v2="{b}" v3="{c}"/>"#)?;
            }
            writeln!(xml, "</triangles></mesh></object>")?;
        }
        writeln!(xml, "</resources><build>")?;
        for ((_, at), id) in items.iter().zip(1..) {
            writeln!(xml, r#"<item objectid="{id}" transform="1 0 0 0 1 0 0 0 1 {} {} 0"/>"#, at.x, at.y)?;
        }
        writeln!(xml, "</build></model>")?;
        Ok(xml)
    }

    /// Plate beside plate, at whole millimetres, which leaves the points on their grid.
    fn laid_out(&self) -> Vec<(&Item, DVec3)> {
        const GAP_MM: f64 = 20.0;
        if self.plates.is_empty() {
            return self.items.iter().map(|item| (item, DVec3::ZERO)).collect();
        }
        let all = (0..self.plates.len()).flat_map(|nth| self.on_plate(nth, DVec2::ZERO));
        let pitch =
            all.fold(DVec2::ZERO, |most, (item, at)| most.max((at + item.size_mm()).truncate())).ceil() + GAP_MM;
        let columns = self.plates.len().isqrt();
        let corner = |nth: usize| DVec2::new((nth % columns) as f64, (nth / columns) as f64) * pitch;
        let mut placed: Vec<_> = (0..self.plates.len()).flat_map(|nth| self.on_plate(nth, corner(nth))).collect();
        placed.sort_by_key(|(item, _)| &item.name);
        placed
    }
}

fn stl(items: &[(&Item, DVec3)]) -> Vec<u8> {
    let count: usize = items.iter().map(|(item, _)| item.mesh.faces.len()).sum();
    // A header that began with "solid" would be taken for the text form.
    let mut file = format!("{:80}", "Escalade; millimetres, z up").into_bytes();
    file.extend((count as u32).to_le_bytes());
    for (Item { mesh, .. }, at) in items {
        for face in &mesh.faces {
            let corners = mesh.corners(face).map(|corner| corner + at);
            let vectors = [mesh.across(face).normalize_or_zero()].into_iter().chain(corners);
            file.extend(vectors.flat_map(|vector| vector.as_vec3().to_array()).flat_map(f32::to_le_bytes));
            file.extend([0, 0]);
        }
    }
    file
}

fn zipped(entries: [(&str, &str); 3]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in entries {
        archive.start_file(name, SimpleFileOptions::DEFAULT.compression_level(Some(2)))?;
        archive.write_all(XML.as_bytes())?;
        archive.write_all(xml.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}
