//! Times a program's start as its user sees it, by watching a virtual screen.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

const WIDTH: usize = 1280;
const HEIGHT: usize = 720;
const BYTES_PER_PIXEL: usize = 4;
/// One row in this many is watched.
const ROW_STRIDE: usize = 24;
const LOOK_EVERY: Duration = Duration::from_millis(5);
const PATIENCE: Duration = Duration::from_secs(60);
/// A picture is whole once no new part has come for this long.
const SETTLING: Duration = Duration::from_secs(1);
/// A new part changes over this share of the colour values, each by over this many 255ths. Rain
/// and waves change about 3% in a frame.
const NEW_PART: (f64, u8) = (0.05, 8);

/// Milliseconds from the start of the process.
pub struct StartUp {
    pub first_frame_ms: f64,
    /// Shaders compile in the background, so parts may be missing from the first frames.
    pub whole_picture_ms: f64,
}

/// A process that is killed when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// An Xvfb that keeps its pixels in a file.
struct Screen {
    display: String,
    pixels: File,
    _server: Running,
}

impl Screen {
    fn open(folder: &TempDir) -> Result<Self> {
        let mut command = Command::new("Xvfb");
        command.args(["-screen", "0", &format!("{WIDTH}x{HEIGHT}x24")]);
        command
            .args(["-displayfd", "1", "-noreset", "-fbdir"])
            .arg(folder.path());
        let mut server = Running(
            command
                .stdout(Stdio::piped())
                .spawn()
                .context("Xvfb is needed")?,
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().context("no pipe")?).read_line(&mut number)?;
        Ok(Self {
            display: format!(":{}", number.trim()),
            pixels: File::open(folder.path().join("Xvfb_screen0"))?,
            _server: server,
        })
    }

    fn look(&mut self) -> Result<Vec<u8>> {
        const ROW_BYTES: usize = WIDTH * BYTES_PER_PIXEL;
        let mut rows = vec![0; HEIGHT / ROW_STRIDE * ROW_BYTES];
        // The pixels follow a header, so they are counted from the end.
        for (index, row) in (1..).zip(rows.chunks_mut(ROW_BYTES)) {
            self.pixels
                .seek(SeekFrom::End(-index * (ROW_STRIDE * ROW_BYTES) as i64))?;
            self.pixels.read_exact(row)?;
        }
        Ok(rows)
    }
}

fn has_new_part(before: &[u8], after: &[u8]) -> bool {
    let (share, step) = NEW_PART;
    let pixels = before
        .chunks(BYTES_PER_PIXEL)
        .zip(after.chunks(BYTES_PER_PIXEL));
    let colours = pixels.flat_map(|(before, after)| before.iter().zip(after).take(3));
    let changed = colours
        .filter(|(before, after)| before.abs_diff(**after) > step)
        .count();
    changed as f64 > share * (before.len() / BYTES_PER_PIXEL * 3) as f64
}

pub fn watch(command: &mut Command) -> Result<StartUp> {
    let folder = tempfile::tempdir()?;
    let mut screen = Screen::open(&folder)?;
    command
        .env("DISPLAY", &screen.display)
        .env_remove("WAYLAND_DISPLAY")
        .env("XDG_CONFIG_HOME", folder.path())
        .stderr(Stdio::null());
    let mut seen = screen.look()?;
    let mut new_parts = Vec::new();
    let started = Instant::now();
    let _program = Running(command.spawn()?);
    while new_parts
        .last()
        .is_none_or(|&last| started.elapsed() < last + SETTLING)
    {
        ensure!(
            started.elapsed() < PATIENCE,
            "{command:?} shows no steady picture"
        );
        sleep(LOOK_EVERY);
        let now = screen.look()?;
        if now != seen && has_new_part(&seen, &now) {
            new_parts.push(started.elapsed());
        }
        seen = now;
    }
    let milliseconds = |index: usize| new_parts[index].as_secs_f64() * 1e3;
    Ok(StartUp {
        first_frame_ms: milliseconds(0),
        whole_picture_ms: milliseconds(new_parts.len() - 1),
    })
}
