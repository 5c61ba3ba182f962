//! Times `thunderhead maze --export` beside knossos, and at ten times the cells.
//!
//! Each program carves a maze on one thread and writes it to a text file. The figure is the
//! processor time that bash reports, which other work on the machine hardly changes. The peer
//! comes from the `PATH` (`cargo install knossos`), and may be missing.

use std::path::Path;
use std::process::Command;

const ALGORITHMS: [&str; 3] = ["backtracker", "backtracker-jagged", "wilson"];
const SIDE: u32 = 1000;
/// Each has ten times the cells of the one before.
const GROWING_SIDES: [u32; 3] = [1000, 3162, 10_000];
/// Runs are repeated, with new seeds, until there are this many or they have taken this long.
const MOST_RUNS: usize = 21;
const MOST_SECONDS: f64 = 8.0;

const PEERS: [(&str, &str); 2] = [
    (
        "knossos recursive-backtracking",
        "knossos generate -A recursive-backtracking -W $SIDE -H $SIDE --seed $SEED ascii -O maze.txt",
    ),
    (
        "knossos growing-tree",
        "knossos generate -A growing-tree -W $SIDE -H $SIDE --seed $SEED ascii -O maze.txt",
    ),
];

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let ours = |algorithm, side| {
        let command = format!(
            r#""$THUNDERHEAD" maze --algorithm {algorithm} --width $SIDE --height $SIDE --seed $SEED --export maze.txt"#
        );
        median_seconds(&command, side, folder.path()).expect("the export runs")
    };

    println!("{SIDE} x {SIDE}, median processor time");
    let peer_times = PEERS.into_iter().filter_map(|(name, command)| {
        let seconds = median_seconds(command, SIDE, folder.path());
        match seconds {
            Some(seconds) => println!("{name:32}{:7.0} ms", seconds * 1e3),
            None => println!("{name:32} did not run"),
        }
        seconds
    });
    let fastest_peer = peer_times.reduce(f64::min);
    for algorithm in ALGORITHMS {
        let seconds = ours(algorithm, SIDE);
        let ratio = fastest_peer
            .map(|peer| format!(", {:.1} times as fast as the fastest peer", peer / seconds));
        println!(
            "{algorithm:32}{:7.0} ms{}",
            seconds * 1e3,
            ratio.unwrap_or_default()
        );
    }

    println!("\nSides of {GROWING_SIDES:?}");
    for algorithm in ALGORITHMS {
        let [small, medium, large] = GROWING_SIDES.map(|side| ours(algorithm, side));
        println!(
            "{algorithm:20}{small:.3} s, {medium:.3} s ({:.1} times), {large:.3} s ({:.1} times)",
            medium / small,
            large / medium
        );
    }
    Ok(())
}

fn median_seconds(command: &str, side: u32, folder: &Path) -> Option<f64> {
    // The recursion of knossos overflows the usual stack at this size.
    let script = format!("ulimit -s hard; TIMEFORMAT='%3U %3S'; time {command} &> /dev/null");
    let mut times = Vec::new();
    while times.len() < MOST_RUNS && times.iter().sum::<f64>() < MOST_SECONDS {
        let run = Command::new("bash")
            .args(["-c", &script])
            .current_dir(folder)
            .envs([
                ("THUNDERHEAD", env!("CARGO_BIN_EXE_thunderhead")),
                ("LC_ALL", "C"),
            ])
            .envs([
                ("SIDE", side.to_string()),
                ("SEED", times.len().to_string()),
            ])
            .output();
        let run = run.ok().filter(|run| run.status.success())?;
        let printed = String::from_utf8_lossy(&run.stderr);
        let user_and_system = printed
            .split_whitespace()
            .map(|part| part.parse::<f64>().ok());
        times.push(user_and_system.sum::<Option<f64>>()?);
    }
    times.sort_by(f64::total_cmp);
    Some(times[times.len() / 2])
}
