//! The images of ROS maps: PGM, PPM and PNG.

use std::io::Cursor;

use crate::error::bail;
use crate::formats::text::whole;
use crate::scenario::limits;
use crate::{Error, Result};

const PNG: &[u8] = b"\x89PNG";

/// Something for each pixel, row by row from the top.
pub(super) struct Image<T> {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<T>,
}

pub(super) fn is_image(bytes: &[u8]) -> bool {
    let sized = || Netpbm(&bytes[2..]).number("the width").is_ok();
    bytes.starts_with(PNG) || matches!(bytes, [b'P', b'2' | b'3' | b'5' | b'6', b' ' | b'\t'..=b'\r', ..] if sized())
}

/// Decodes an image. `judge` gets each pixel's mean brightness from 0 to 1, or nothing if it is at all transparent.
pub(super) fn decode<T>(bytes: &[u8], judge: impl Fn(Option<f64>) -> T) -> Result<Image<T>> {
    if bytes.starts_with(PNG) { png(bytes, judge) } else { netpbm(bytes, judge) }
}

fn png<T>(bytes: &[u8], judge: impl Fn(Option<f64>) -> T) -> Result<Image<T>> {
    let damaged = |error| Error::new(format!("the PNG image is damaged or was cut short ({error})"));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    limits::CELLS.check((width as usize).saturating_mul(height as usize))?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or_else(|| limits::CELLS.refusal())?];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let channels = frame.color_type.samples();
    let pixels = samples[..frame.buffer_size()].chunks_exact(channels).map(|pixel| {
        let (colours, alpha) = pixel.split_at(if channels < 3 { 1 } else { 3 });
        let brightness = colours.iter().map(|&value| f64::from(value)).sum::<f64>() / (255 * colours.len()) as f64;
        judge(alpha.iter().all(|&alpha| alpha == 255).then_some(brightness))
    });
    Ok(Image { width: frame.width as usize, height: frame.height as usize, pixels: pixels.collect() })
}

fn netpbm<T>(bytes: &[u8], judge: impl Fn(Option<f64>) -> T) -> Result<Image<T>> {
    let (is_text, channels) = (bytes[1] <= b'3', if matches!(bytes[1], b'3' | b'6') { 3 } else { 1 });
    let mut rest = Netpbm(&bytes[2..]);
    let (width, height, white) = (rest.number("the width")?, rest.number("the height")?, rest.number("the depth")?);
    limits::CELLS.check(width.max(1).saturating_mul(height.max(1)))?;
    if !(1..=65535).contains(&white) {
        bail!("the image's depth must be from 1 to 65535, not {white}");
    }
    let size = if white > 255 { 2 } else { 1 };
    // One blank ends the header, or two where a Windows program wrote it.
    let crlf = rest.0.starts_with(b"\r\n") && rest.0.len() >= 2 + width * height * channels * size;
    let mut raster = rest.0.get(1 + usize::from(crlf)..).unwrap_or_default().chunks_exact(size);
    let mut sample = || match is_text {
        true => rest.number("a pixel"),
        false => raster.next().map(big_endian).ok_or_else(|| Error::new("the image was cut short")),
    };
    let pixels = (0..width * height).map(|_| {
        let sum = (0..channels).map(|_| Ok(sample()?.min(white))).sum::<Result<usize>>()?;
        Ok(judge(Some(sum as f64 / (white * channels) as f64)))
    });
    Ok(Image { width, height, pixels: pixels.collect::<Result<_>>()? })
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |value, &byte| value * 256 + usize::from(byte))
}

/// The unread part of a Netpbm file.
struct Netpbm<'a>(&'a [u8]);

impl Netpbm<'_> {
    fn number(&mut self, what: &str) -> Result<usize> {
        self.0 = self.0.trim_ascii_start();
        while self.0.starts_with(b"#") {
            self.take_while(|byte| !matches!(byte, b'\n' | b'\r'));
            self.0 = self.0.trim_ascii_start();
        }
        let word = self.take_while(|byte| !byte.is_ascii_whitespace() && byte != b'#');
        whole(Some(&String::from_utf8_lossy(word)), what)
    }

    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &[u8] {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.iter().take_while(|&&byte| test(byte)).count());
        taken
    }
}
