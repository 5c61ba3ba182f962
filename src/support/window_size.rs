//! Reads the size of a window as it is typed, for `--size` and for a script's `resize` step.

/// The longest side of a window in physical pixels, which every GPU can draw to.
pub(crate) const MAX_SIDE: u32 = 8192;

/// Reads `1280x720`. Each side must be from `least` to [`MAX_SIDE`].
pub(crate) fn parse(text: &str, least: u32) -> Option<(u32, u32)> {
    let side = |text| super::numbers::whole(text, least..=MAX_SIDE).ok();
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    side(width).zip(side(height))
}
