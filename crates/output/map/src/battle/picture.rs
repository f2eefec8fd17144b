//! Pixels, and the files that hold them.

use std::cell::RefCell;

use jpeg_encoder::{Encoder, ImageBuffer, JpegColorType, rgb_to_ycbcr};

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
        let row = |nth: usize| self.rgb[3 * nth * self.width as usize..][..3 * self.width as usize].to_vec();
        jpeg([self.width, self.height], quality, 1, row)
    }
}

/// Encodes a picture that is never held whole. `paint` gives the red, green and blue of its `nth` band of rows.
pub fn jpeg(size: [u32; 2], quality: u8, band_rows: usize, paint: impl FnMut(usize) -> Vec<u8>) -> Vec<u8> {
    let mut file = Vec::new();
    let bands = Bands { size, band_rows, held: RefCell::new((paint, None, Vec::new())) };
    Encoder::new(&mut file, quality).encode_image(bands).expect("memory takes any write");
    file
}

struct Bands<F> {
    size: [u32; 2],
    band_rows: usize,
    /// The painter, and the last band that it painted.
    held: RefCell<(F, Option<usize>, Vec<u8>)>,
}

impl<F: FnMut(usize) -> Vec<u8>> ImageBuffer for Bands<F> {
    fn get_jpeg_color_type(&self) -> JpegColorType {
        JpegColorType::Ycbcr
    }

    fn width(&self) -> u16 {
        self.size[0] as u16
    }

    fn height(&self) -> u16 {
        self.size[1] as u16
    }

    fn fill_buffers(&self, row: u16, buffers: &mut [Vec<u8>; 4]) {
        let (row, width) = (usize::from(row), self.size[0] as usize);
        let (paint, nth, rgb) = &mut *self.held.borrow_mut();
        if nth.replace(row / self.band_rows) != Some(row / self.band_rows) {
            *rgb = paint(row / self.band_rows);
        }
        let pixels = &rgb.as_chunks::<3>().0[row % self.band_rows * width..][..width];
        let ycbcr = || pixels.iter().map(|&[red, green, blue]| rgb_to_ycbcr(red, green, blue));
        buffers[0].extend(ycbcr().map(|it| it.0));
        buffers[1].extend(ycbcr().map(|it| it.1));
        buffers[2].extend(ycbcr().map(|it| it.2));
    }
}
