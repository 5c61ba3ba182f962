//! Times `thunderhead maze --export` beside knossos and mazelib, and at ten times the cells.
//!
//! Each program carves a maze and writes it to a text file. The peers are found on the `PATH`
//! (`cargo install knossos`, `pip install mazelib`), and left out if they are missing.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const ALGORITHMS: [&str; 3] = ["backtracker", "backtracker-jagged", "wilson"];
const SIDE: u32 = 1000;
/// Each has ten times the cells of the one before.
const GROWING_SIDES: [u32; 3] = [1000, 3162, 10_000];
/// Runs are repeated, with new seeds, until there are this many or they have taken this long.
const MOST_RUNS: usize = 11;
const MOST_SECONDS: f64 = 20.0;

const MAZELIB: &str = "
import sys
from mazelib import Maze
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
side, seed = int(sys.argv[1]), int(sys.argv[2])
maze = Maze(seed)
maze.generator = BacktrackingGenerator(side, side)
maze.generate()
open(sys.argv[3], 'w').write(str(maze))
";

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let file = &folder.path().join("maze.txt");

    println!("{SIDE} x {SIDE}, median time");
    let peers: [(&str, &dyn Fn(usize) -> Command); 3] = [
        ("knossos recursive-backtracking", &|seed| {
            knossos("recursive-backtracking", seed, file)
        }),
        ("knossos growing-tree", &|seed| {
            knossos("growing-tree", seed, file)
        }),
        ("mazelib backtracking", &|seed| mazelib(seed, file)),
    ];
    let mut fastest_peer: Option<f64> = None;
    for (name, command) in peers {
        match median_seconds(command) {
            Some(seconds) => {
                println!("{name:32}{:9.1} ms", seconds * 1e3);
                fastest_peer = Some(fastest_peer.map_or(seconds, |best| best.min(seconds)));
            }
            None => println!("{name:32} did not run"),
        }
    }

    let ours = |algorithm, side| {
        median_seconds(&|seed| thunderhead(algorithm, side, seed, file)).expect("the export runs")
    };
    for algorithm in ALGORITHMS {
        let seconds = ours(algorithm, SIDE);
        let ratio = fastest_peer
            .map(|peer| format!(", {:.1} times as fast as the fastest peer", peer / seconds));
        println!(
            "{algorithm:32}{:9.1} ms{}",
            seconds * 1e3,
            ratio.unwrap_or_default()
        );
    }

    println!("\nSides of {GROWING_SIDES:?}");
    for algorithm in ALGORITHMS {
        let [small, medium, large] = GROWING_SIDES.map(|side| ours(algorithm, side));
        println!(
            "{algorithm:20}{small:7.3} s, {medium:.3} s ({:.1} times), {large:.3} s ({:.1} times)",
            medium / small,
            large / medium
        );
    }
    Ok(())
}

fn median_seconds(command: &dyn Fn(usize) -> Command) -> Option<f64> {
    let mut times = Vec::new();
    while times.len() < MOST_RUNS && times.iter().sum::<f64>() < MOST_SECONDS {
        let mut command = command(times.len() + 1);
        let began = Instant::now();
        let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
        status.ok().filter(|status| status.success())?;
        times.push(began.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Some(times[times.len() / 2])
}

fn thunderhead(algorithm: &str, side: u32, seed: usize, file: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_thunderhead"));
    let arguments = format!(
        "maze --algorithm {algorithm} --width {side} --height {side} --seed {seed} --export"
    );
    command.args(arguments.split(' ')).arg(file);
    command
}

fn knossos(algorithm: &str, seed: usize, file: &Path) -> Command {
    // Its recursion overflows the usual stack at this size.
    let script = format!(
        "ulimit -s hard; exec knossos generate -A {algorithm} -W {SIDE} -H {SIDE} --seed {seed} ascii -O \"$0\""
    );
    let mut command = Command::new("bash");
    command.args(["-c", &script]).arg(file);
    command
}

fn mazelib(seed: usize, file: &Path) -> Command {
    let mut command = Command::new("python3");
    command
        .args(["-c", MAZELIB, &SIDE.to_string(), &seed.to_string()])
        .arg(file);
    command
}
