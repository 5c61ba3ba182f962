//! Compares with Golly on its own pattern collection, where Debian's `golly` is installed.

use std::path::{Path, PathBuf};
use std::process::Command;

use thunderhead::automaton::{Engine, ErrorKind, Format, Universe};

use crate::pattern_files::{cells, written};

const GOLLY: &str = "/usr/share/golly";

fn is_installed() -> bool {
    let installed = Path::new(GOLLY).exists() && Command::new("bgolly").output().is_ok();
    // `scripts/test` installs it where there is apt, and CI must not pass without it.
    let is_required = std::env::var_os("REQUIRE_GOLLY").is_some();
    assert!(installed || !is_required, "Golly is not installed");
    if !installed {
        eprintln!("skipped: Golly is not installed");
    }
    installed
}

pub fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries
            .flat_map(|entry| files_under(entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path],
    }
}

fn bgolly(arguments: &str, files: &[&Path]) -> String {
    let run = Command::new("bgolly")
        .args(arguments.split(' '))
        .args(files)
        .output();
    String::from_utf8_lossy(&run.unwrap().stdout).into_owned()
}

/// The file as Golly has it `step` generations on, by way of macrocell, which keeps the position.
fn in_golly(file: &Path, step: u64) -> Universe {
    let (start, folder) = (Universe::open(file).unwrap(), tempfile::tempdir().unwrap());
    let generation = start.generation() + step;
    let run = format!("-s {GOLLY}/Rules/ -m {generation} -i {} -o", step.max(1));
    if start.rule().to_string().starts_with("B0") {
        // Golly runs these on QuickLife, which saves RLE without a position. A script shows that.
        let (saved, script) = (
            folder.path().join("golly.rle"),
            folder.path().join("script"),
        );
        bgolly(&run, &[&saved, file]);
        std::fs::write(
            &script,
            format!(
                "load {}\n{}edges\n",
                file.display(),
                "step 1\n".repeat(step as usize)
            ),
        )
        .unwrap();
        let edges = bgolly("--exec", &[&script]).replace(',', "");
        let corner: Vec<_> = edges
            .split("Bounding box ")
            .nth(1)
            .unwrap()
            .split(' ')
            .take(2)
            .collect();
        let rle = std::fs::read_to_string(saved).unwrap();
        return format!("#CXRLE Pos={} Gen={generation}\n{rle}", corner.join(","))
            .parse()
            .unwrap();
    }
    let saved = folder.path().join("golly.mc");
    let is_history = std::fs::read(file)
        .unwrap()
        .windows(18)
        .any(|text| text == b"rule = LifeHistory");
    let algorithm = if is_history { "RuleLoader" } else { "HashLife" };
    let printed = bgolly(&format!("-a {algorithm} {run}"), &[&saved, file]);
    let universe = Universe::open(saved)
        .unwrap_or_else(|error| panic!("{}: {error}\n{printed}", file.display()));
    // Golly's own count guards against a fault that our reader would make on both sides.
    let population = printed.rsplit(": ").next().unwrap().trim().replace(',', "");
    assert!(
        is_history || population == universe.population().to_string(),
        "{}: {printed}",
        file.display()
    );
    universe
}

/// Rule, generation and cells, in a form that is equal for equal patterns of any size.
fn state(universe: &Universe) -> Vec<String> {
    let text = String::from_utf8(written(universe, Format::Macrocell)).unwrap();
    let is_note = |line: &&str| {
        ["#C", "#N", "#O"]
            .iter()
            .any(|marker| line.starts_with(marker))
    };
    text.lines()
        .filter(|line| !is_note(line))
        .map(str::to_owned)
        .collect()
}

fn compare_collection(is_wanted: impl Fn(&Path) -> bool) -> usize {
    let mut opened = 0;
    for file in files_under(Path::new(GOLLY).join("Patterns"))
        .into_iter()
        .filter(|file| is_wanted(file))
    {
        let start = match Universe::open(&file) {
            Ok(universe) => universe,
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
                continue;
            }
        };
        assert!(
            state(&start) == state(&in_golly(&file, 0)),
            "{}",
            file.display()
        );
        let later = state(&in_golly(&file, 100));
        for engine in [Engine::Auto, Engine::HashLife, Engine::Tiles] {
            let mut universe = start.clone();
            if engine != Engine::Tiles || start.population() < 1_000_000 {
                universe.set_engine(engine);
                universe.advance(100).unwrap();
                assert!(
                    state(&universe) == later,
                    "{} on {engine:?}",
                    file.display()
                );
            }
        }
        opened += 1;
    }
    opened
}

#[test]
fn small_files_of_the_collection_match_golly_or_are_refused_as_unsupported() {
    if is_installed() {
        assert!(compare_collection(|file| file.metadata().unwrap().len() < 700) > 20);
    }
}

#[test]
#[ignore = "takes a few minutes"]
fn the_whole_collection_matches_golly_or_is_refused_as_unsupported() {
    if is_installed() {
        // In Golly 3.3, 185 have a birth and survival rule, and one has LifeHistory on a plain torus.
        assert!(compare_collection(|_| true) >= 186);
    }
}

#[test]
fn golly_reads_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    for rule in ["B3/S23", "B36/S23", "B3/S23:T40,31"]
        .into_iter()
        .filter(|_| is_installed())
    {
        let mut ours: Universe =
            format!("#N Acorn\n#C A comment\nx = 7, y = 3, rule = {rule}\nbo$3bo$2o2b3o!")
                .parse()
                .unwrap();
        ours.advance(150).unwrap();
        for name in [
            "ours.rle",
            "ours.rle.gz",
            "ours.mc",
            "ours.mc.gz",
            "ours.cells",
            "ours.lif",
        ] {
            let file = folder.path().join(name);
            ours.save(&file).unwrap();
            match Format::from_path(name).unwrap() {
                Format::Rle | Format::Macrocell => {
                    assert_eq!(state(&in_golly(&file, 0)), state(&ours), "{name}")
                }
                // Golly has no notion of a rule in these, so on a torus it places them otherwise.
                _ if rule.contains(':') => {}
                _ => assert_eq!(
                    cells(&in_golly(&file, 0)),
                    cells(&Universe::open(&file).unwrap()),
                    "{name}"
                ),
            }
        }
    }
}
