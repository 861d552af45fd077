//! Pixels, and saving them as a PNG.

use crate::Result;
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

/// An sRGB image.
#[derive(Clone)]
pub struct Picture {
    /// Its width and height.
    pub size: [u32; 2],
    /// RGBA, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// Calls `pixel` with each x and y.
    pub fn from_fn(size: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let pixels = (0..size[0] * size[1])
            .map(|at| pixel(at % size[0], at / size[0]))
            .collect();
        Self { size, pixels }
    }

    /// The pixel at `x`, `y`.
    pub fn get(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.size[0] + x) as usize]
    }

    /// At half the width and height, which smooths edges.
    #[must_use]
    pub fn halved(&self) -> Self {
        Self::from_fn(self.size.map(|len| len / 2), |x, y| {
            let four =
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(i, j)| self.get(2 * x + i, 2 * y + j));
            std::array::from_fn(|channel| {
                (four
                    .iter()
                    .map(|pixel| u32::from(pixel[channel]))
                    .sum::<u32>()
                    / 4) as u8
            })
        })
    }

    /// Writes a PNG without alpha, and makes its folder if need be.
    pub fn save(&self, path: &Path) -> Result<()> {
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut encoder = png::Encoder::new(
            BufWriter::new(File::create(path)?),
            self.size[0],
            self.size[1],
        );
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        let rgb = Vec::from_iter(self.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        Ok(writer.finish()?)
    }
}
