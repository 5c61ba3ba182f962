//! Reads a mask from a PNG, and writes it back as one.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, ensure};
use glam::{UVec2, uvec2};
use png::{Decoder, Limits, Transformations};

use super::Mask;

const MAX_FILE_MIB: u64 = 64;
const MAX_MEGAPIXELS: u64 = 50;
/// Two pixels for each cell of the largest maze.
const MAX_KEPT_SIDE: u32 = 1000;
/// With this share of clear pixels, a picture is a cut-out.
const CUT_OUT_SHARE: f64 = 0.05;
/// Less than this between the lightest and the darkest is one shade.
const LEAST_CONTRAST: u8 = 24;

impl Mask {
    /// The shape is all of a cut-out, and of any other picture what is dark or coloured.
    pub(crate) fn read_png(file: impl Read) -> Result<Self> {
        let (size, pixels) = decode(file)?;
        let clear = pixels.iter().filter(|pixel| pixel[3] < 128).count();
        let dark = match clear as f64 >= CUT_OUT_SHARE * pixels.len() as f64 {
            true => Vec::from_iter(pixels.iter().map(|pixel| pixel[3] >= 128)),
            false => darker_half(&pixels),
        };
        ensure!(
            dark.contains(&true),
            "it is blank; draw the shape in black on white"
        );
        Ok(Self { size, dark })
    }

    /// [`Self::read_png`] gives the same mask again.
    #[cfg(any(feature = "game", test))]
    pub(crate) fn write_png(&self, file: &mut dyn std::io::Write) -> Result<()> {
        let greys = Vec::from_iter(self.dark.iter().map(|&is_dark| u8::from(!is_dark) * 255));
        let mut file = png::Encoder::new(file, self.size.x, self.size.y).write_header()?;
        file.write_image_data(&greys)?;
        Ok(file.finish()?)
    }
}

/// Red, green, blue and alpha. Of a large picture, only every so many.
fn decode(file: impl Read) -> Result<(UVec2, Vec<[u8; 4]>)> {
    let mut bytes = Vec::new();
    (file.take((MAX_FILE_MIB << 20) + 1)).read_to_end(&mut bytes)?;
    ensure!(
        bytes.starts_with(b"\x89PNG"),
        "it is not a PNG picture; save it as one"
    );
    ensure!(
        bytes.len() as u64 <= MAX_FILE_MIB << 20,
        "it is over {MAX_FILE_MIB} MiB; make it smaller"
    );
    let damaged = "it is damaged or cut short";
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits::default());
    decoder.set_transformations(Transformations::normalize_to_color8());
    let full = UVec2::from(decoder.read_header_info().context(damaged)?.size());
    ensure!(
        full.as_u64vec2().element_product() <= MAX_MEGAPIXELS * 1_000_000,
        "it has over {MAX_MEGAPIXELS} million pixels; make it smaller"
    );
    let mut reader = decoder.read_info().context(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().context(damaged)?];
    let frame = reader.next_frame(&mut samples).context(damaged)?;

    let step = frame.width.max(frame.height).div_ceil(MAX_KEPT_SIDE);
    let size = uvec2(frame.width.div_ceil(step), frame.height.div_ceil(step));
    let rows = samples[..frame.buffer_size()].chunks(frame.line_size);
    let pixels = (rows.step_by(step as usize))
        .flat_map(|row| (row.chunks(frame.color_type.samples())).step_by(step as usize));
    let as_rgba = |pixel: &[u8]| match *pixel {
        [red, green, blue, alpha] => [red, green, blue, alpha],
        [red, green, blue] => [red, green, blue, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => [pixel[0], pixel[0], pixel[0], 255],
    };
    Ok((size, pixels.map(as_rgba).collect()))
}

/// The weakest of its three parts tells yellow from white, and the strongest tells it from black.
fn darker_half(pixels: &[[u8; 4]]) -> Vec<bool> {
    let by = |pick: fn(u8, u8) -> u8| {
        let lightness = |&[red, green, blue, alpha]: &[u8; 4]| match alpha {
            ..128 => 255,
            _ => pick(pick(red, green), blue),
        };
        let values = Vec::from_iter(pixels.iter().map(lightness));
        let (least, most) = (values.iter()).fold((255, 0), |(a, b), &it| (it.min(a), it.max(b)));
        (most - least, least.midpoint(most), values)
    };
    let [weakest, strongest] = [by(u8::min), by(u8::max)];
    let (contrast, middle, values) = match strongest.0 / 2 > weakest.0 {
        true => strongest,
        false => weakest,
    };
    let limit = if contrast < LEAST_CONTRAST {
        127
    } else {
        middle
    };
    values.into_iter().map(|value| value <= limit).collect()
}
