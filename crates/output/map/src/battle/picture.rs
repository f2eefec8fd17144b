//! Pixels, and the files that hold them.

use std::ops::Range;

use escalade_base::threads::each;
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

pub const JPEG_QUALITY: u8 = 82;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    /// Red, green and blue, row by row from the top.
    pub rgb: Vec<u8>,
}

impl Bitmap {
    pub fn jpeg(&self) -> Vec<u8> {
        self.jpeg_at(JPEG_QUALITY)
    }

    /// `quality` runs from 1 to 100.
    pub fn jpeg_at(&self, quality: u8) -> Vec<u8> {
        let row = 3 * self.width as usize;
        jpeg([self.width, self.height], quality, 256, |rows| self.rgb[rows.start * row..rows.end * row].to_vec())
    }
}

/// What `job` makes of each strip of a picture's rows, from the top.
pub fn strips<T: Send + Sync>(height: u32, strip_rows: usize, job: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
    let height = height as usize;
    each(height.div_ceil(strip_rows), |nth| job(nth * strip_rows..((nth + 1) * strip_rows).min(height)))
}

/// Encodes a picture that is never held whole. `paint` gives the red, green and blue of a strip of rows, of which there
/// are a multiple of 16.
///
/// Each strip is encoded as a file of its own. A restart marker makes a reader forget what went before, so their scans
/// can be joined with one between each pair.
pub fn jpeg(size: [u32; 2], quality: u8, strip_rows: usize, paint: impl Fn(Range<usize>) -> Vec<u8> + Sync) -> Vec<u8> {
    const FRAME: u8 = 0xc0;
    const SCAN: u8 = 0xda;
    const RESTART: u8 = 0xd0;
    const END: [u8; 2] = [0xff, 0xd9];
    let [width, height] = size.map(|side| side as u16);
    let files = strips(size[1], strip_rows, |rows| {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, quality);
        // This makes each unit 16 pixels square.
        encoder.set_sampling_factor(SamplingFactor::F_2_2);
        encoder.set_restart_interval(width.div_ceil(16) * (strip_rows / 16) as u16);
        encoder.encode(&paint(rows.clone()), width, rows.len() as u16, ColorType::Rgb).expect("memory takes any write");
        file
    });
    let (frame, scan) = (segment(&files[0], FRAME).start, segment(&files[0], SCAN).end);
    let mut whole = files[0][..scan].to_vec();
    whole[frame + 5..frame + 7].copy_from_slice(&height.to_be_bytes());
    for (nth, file) in files.iter().enumerate() {
        whole.extend_from_slice(&file[scan..file.len() - END.len()]);
        whole.extend(if nth + 1 < files.len() { [0xff, RESTART + (nth % 8) as u8] } else { END });
    }
    whole
}

/// Where the segment with this marker lies, among those before a JPEG file's scan.
fn segment(file: &[u8], marker: u8) -> Range<usize> {
    let from = |start: usize| start..start + 2 + usize::from(u16::from_be_bytes([file[start + 2], file[start + 3]]));
    let mut segment = from(2);
    while file[segment.start + 1] != marker {
        segment = from(segment.end);
    }
    segment
}
