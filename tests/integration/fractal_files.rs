//! Opens Fractint's files and saved figures from the command line.

use tempfile::{TempDir, tempdir};

use crate::commands::{assert_refused, run_in};

/// A file as DOS left it: CRLF, a code page, prose, a brace on its own line, and an end mark.
const SYSTEMS: &[u8] = b"; Caf\x82\r\nSome {words} between.\r\n\r\nFlake { ; three sides\r\n ANGLE=6\r\n axiom f--f--f\r\n f=F+F-\r\n F=-F+F\r\n }\r\n\
Broken\r\n{\r\n Angle 4\r\n Axiom F\r\n F=F[+F\r\n}\r\nRunaway {\r\n Angle 4\r\n Axiom X\r\n X=XXXXXXXXXF\r\n}\r\n\x1a junk {";
const MAPS: &str = "gasket {\n.5 0 0 .5 0 0 1\n.5 0 0 .5 1 0 1\n.5 0 0 .5 0 1 1\n}\n\
    cube (3D) {\n.5 0 0 0 .5 0 0 0 .5 0 0 0 1\n}\ngrows { 2 0 0 2 1 1 1 }\n";

fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("A.L"), SYSTEMS).unwrap();
    std::fs::write(folder.path().join("a.ifs"), MAPS).unwrap();
    folder
}

#[test]
fn list_prints_the_entries_one_a_line() {
    let folder = folder();
    let list = |file| run_in(folder.path(), &format!("fractal {file} --list")).success();
    list("A.L").stdout("Flake\nBroken\nRunaway\n");
    list("a.ifs").stdout("gasket\ncube (3D)\ngrows\n");
}

#[test]
fn the_first_entry_opens_unless_another_is_named_in_any_case() {
    let folder = folder();
    let corners = |arguments| {
        run_in(
            folder.path(),
            &format!("fractal A.L {arguments} --depth 2 --export a.svg"),
        )
        .success();
        let document = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
        document.matches('L').count()
    };
    assert_eq!([corners(""), corners("--entry RUNAWAY")], [3 * 16, 9 + 1]);
}

#[test]
fn a_fault_names_its_file_and_line_and_leaves_no_export() {
    let folder = folder();
    for (arguments, status, message) in [
        ("A.L --entry broken", 1, "A.L: line 14: a [ has no ]"),
        ("A.L --entry other", 1, "no entry called `other`"),
        (
            "A.L --entry runaway --depth 40",
            2,
            "the limit for Runaway by rules is --depth 7",
        ),
        (
            "a.ifs --entry cube",
            1,
            "line 6: cube (3D) has three dimensions",
        ),
        ("a.ifs --entry grows", 1, "do not shrink"),
        ("missing.l", 1, "missing.l"),
    ] {
        let run = run_in(
            folder.path(),
            &format!("fractal {arguments} --export a.svg"),
        );
        assert_refused(run, status, message);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

/// Debian's `xfractint` has Fractint's own collections. It is not free, so nothing installs it.
#[test]
#[ignore = "needs xfractint, or FRACTINT to name its folder"]
fn every_flat_entry_of_fractints_own_files_is_drawn() {
    let root = std::env::var("FRACTINT").unwrap_or("/usr/share/xfractint".into());
    let (folder, mut drawn) = (tempdir().unwrap(), 0);
    for file in [
        "lsystem/fractint.l",
        "lsystem/penrose.l",
        "lsystem/tiling.l",
        "ifs/fractint.ifs",
    ] {
        let list = run_in(folder.path(), &format!("fractal {root}/{file} --list")).success();
        let names = String::from_utf8_lossy(&list.get_output().stdout);
        for name in names.lines().filter(|name| !name.contains("(3D)")) {
            run_in(
                folder.path(),
                &format!("fractal {root}/{file} --entry {name} --export a.svg"),
            )
            .success();
            drawn += 1;
        }
    }
    assert!(drawn > 100);
}

#[test]
fn other_programs_files_and_a_textbooks_rules_are_drawn() {
    let folder = tempdir().unwrap();
    for (text, command, count) in [
        ("A {\nAngle 6\nAxiom A\nA=B-A-B\nB=A+B+A\n}", 'L', 9),
        ("A {\nAngle 4\nAxiom DD/60DD\\\n}", 'L', 4),
        ("A {\n.5 0 0 .5 0 0\n.5 0 0 .5 1 1\n}", 'M', 16 * 9),
        ("A {\n.5 0 0 .5 0 0 1\n.5 0 0 .5 1 1 -.1\n}", 'M', 16 * 9),
    ] {
        std::fs::write(folder.path().join("a.txt"), text).unwrap();
        run_in(folder.path(), "fractal a.txt --depth 2 --export a.svg").success();
        let document = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
        assert_eq!(document.matches(command).count(), count, "{text}");
    }
}
