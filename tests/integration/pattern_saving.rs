//! Saving keeps what a pattern file held, or refuses to replace it.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::{TempDir, tempdir};
use thunderhead::automaton::{Rect, Universe};

use crate::commands::{assert_refused, run_in};
use crate::pattern_golly::{bgolly, is_installed};

/// A rule in which every cell moves one place to the right.
const DRIFT: &str = "@RULE Drift\nMy notes:\n  a dot goes east\n\n@TABLE\nn_states:2\n\
    neighborhood:oneDimensional\nsymmetries:none\n0101 # the birth\n1000\n@ICONS\ncircles\n";
const DOT: &str = "#C A dot\nx = 1, y = 1, rule = Drift\no!\n";

fn folder_with(name: &str, contents: impl AsRef<[u8]>) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), contents).unwrap();
    folder
}

fn text_of(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_pasted_table_survives_every_format_word_for_word() {
    for source in [
        format!("{DOT}{DRIFT}"),
        format!("{DRIFT}{DOT}").replace('\n', "\r\n"),
    ] {
        for name in ["dot.rle", "dot.mc", "dot.cells", "dot.lif", "dot.mc.gz"] {
            let folder = folder_with("dot.rle", &source);
            run_in(folder.path(), &format!("evolve dot.rle -g 1 -o {name}")).success();
            // From here on, only the saved file itself has the table.
            let elsewhere = folder_with(name, fs::read(folder.path().join(name)).unwrap());
            run_in(elsewhere.path(), &format!("evolve {name} -o back.rle")).success();
            let back = text_of(&elsewhere, "back.rle");
            assert!(
                back.ends_with(&format!(
                    "#C A dot\nx = 1, y = 1, rule = Drift\no!\n{DRIFT}"
                )),
                "{name}: {back}"
            );
        }
    }
}

#[test]
fn golly_runs_what_was_saved_from_a_pasted_table() {
    for name in ["dot.rle", "dot.mc"].into_iter().filter(|_| is_installed()) {
        let folder = folder_with("dot.rle", format!("{DRIFT}{DOT}"));
        run_in(folder.path(), &format!("evolve dot.rle -o {name}")).success();
        let arguments = format!("-m 3 -s {}/", folder.path().display());
        let printed = bgolly("RuleLoader", &arguments, &[&folder.path().join(name)]);
        assert!(printed.ends_with("3: 1\n"), "{name}: {printed}");
    }
}

#[test]
fn a_table_goes_through_a_pipe_whether_it_was_pasted_or_a_file() {
    for source in [format!("{DOT}{DRIFT}"), DOT.into()] {
        let folder = folder_with("dot.rle", source);
        fs::write(folder.path().join("Drift.rule"), DRIFT).unwrap();
        let first = run_in(folder.path(), "evolve dot.rle -g 2 -o -").success();
        let mut second = cargo_bin_cmd!("thunderhead");
        second
            .args(["evolve", "-", "-g", "3"])
            .write_stdin(first.get_output().stdout.clone());
        let printed = second.assert().success().get_output().stdout.clone();
        assert!(String::from_utf8_lossy(&printed).contains("at (5, 0)"));
    }
}

#[test]
fn a_table_beside_the_saved_pattern_is_neither_copied_nor_replaced() {
    let folder = folder_with("dot.rle", DOT);
    let westward = DRIFT.replace("0101", "0011");
    fs::write(folder.path().join("Drift.rule"), &westward).unwrap();
    run_in(folder.path(), "evolve dot.rle -o dot.rle").success();
    assert_eq!(text_of(&folder, "dot.rle"), DOT);

    let pasted: Universe = format!("{DOT}{DRIFT}").parse().unwrap();
    pasted.save(folder.path().join("dot.rle")).unwrap();
    assert_eq!(text_of(&folder, "Drift.rule"), westward);
    let mut saved = Universe::open(folder.path().join("dot.rle")).unwrap();
    saved.advance(1).unwrap();
    assert_eq!(saved.bounds(), Some(Rect::new(1, 0, 1, 1)));
}

#[test]
fn tables_that_are_not_in_use_are_kept_too() {
    let other = DRIFT.replace("Drift", "Other");
    let folder = folder_with("dot.rle", format!("{other}{DRIFT}{DOT}"));
    run_in(folder.path(), "evolve dot.rle -g 1 -o dot.rle").success();
    run_in(folder.path(), "evolve dot.rle --rule Life -o dot.rle").success();
    let saved = text_of(&folder, "dot.rle");
    assert!(saved.contains(DRIFT) && saved.contains(&other), "{saved}");
}

#[test]
fn comments_survive_wherever_they_stood() {
    for (name, text) in [
        (
            "a.lif",
            "#Life 1.05\n#D My notes\n#N\n#P -1 -1\n.*\n..*\n***\n",
        ),
        ("a.rle", "x = 3, y = 3\nbo$\n#C My notes\n2bo$3o!"),
        ("a.rle", "My notes x = 3, y = 3\nbo$2bo$3o!"),
        (
            "a.rle",
            &format!("My notes\n{DRIFT}x = 1, y = 1, rule = Drift\no!"),
        ),
    ] {
        let folder = folder_with(name, text);
        run_in(folder.path(), &format!("evolve {name} -g 4 -o {name}")).success();
        let saved = Universe::open(folder.path().join(name)).unwrap();
        assert_eq!(saved.comments(), ["My notes"], "{text}");
    }
}

#[test]
fn a_file_that_was_not_read_whole_is_never_replaced() {
    for (name, contents, part) in [
        (
            "a.rle",
            &b"bo$2bo$3o!\nx = 3, y = 1\n3o!"[..],
            "second pattern",
        ),
        (
            "a.cells",
            b"!Name: One\nOOO\n!Name: Two\nOOO",
            "second pattern",
        ),
        (
            "a.lif",
            b"#Life 1.06\n0 0\n#Life 1.06\n5 5",
            "second pattern",
        ),
        ("a.rle", b".O.\n.O.\nx = 3, y = 1\n3o!", "picture"),
        ("a.rle", b"x = 3, y = 1, rule = LifeSuper\nAGM!", "Super"),
        ("a.mc", b"[M2]\n#R LifeSuper\n1 0 7 0 13\n", "Super"),
        ("a.txt", b"x = 3, y = 1, rule = LifeHistory\nABC!", "states"),
        ("a.rle", b"#C l\xe9ger\n3o!", "UTF-8"),
    ] {
        let folder = folder_with(name, contents);
        let path = folder.path().join(name);
        assert_refused(
            run_in(folder.path(), &format!("evolve {name} -g 1 -o ./{name}")),
            1,
            part,
        );
        let opened = Universe::open(&path).unwrap();
        assert!(opened.save(&path).unwrap_err().to_string().contains(part));
        assert!(Universe::default().save(&path).is_err());
        assert_eq!(fs::read(&path).unwrap(), contents);

        // What we write is read whole, so a copy may be replaced.
        for _ in 0..2 {
            opened.save(folder.path().join("copy.rle")).unwrap();
        }
    }
}
