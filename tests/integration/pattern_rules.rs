//! Seeded rules and soups of every family against Golly, and where `.rule` files are found.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use thunderhead::automaton::{Engine, Format, Identity, Rect, Rule, Universe};

use crate::pattern_files::written;
use crate::pattern_golly::{bgolly, files_under, in_golly, is_installed, state};

const SHAPES: &str = "(1[ce])?(2-?[aceikn]{1,3})?(3-?[aceijknqry]{1,4})?(4-?[aceijknqrtwyz]{1,5})?\
    (5-?[aceijknqry]{1,4})?(6-?[aceikn]{1,3})?(7[ce])?8?";
const GRIDS: &str = "|||:T40,31|:P40,31|:T40\\+7,31|:T40,31-2|:K40\\*,31|:K41,30\\*|:K40\\*\\+1,31|:K41,30\\*\\+1|:C40,31|:S33";

struct Dice(TestRunner);

impl Dice {
    fn new() -> Self {
        Self(TestRunner::deterministic())
    }

    fn roll<T>(&mut self, strategy: impl Strategy<Value = T>) -> T {
        strategy.new_tree(&mut self.0).unwrap().current()
    }

    fn soup(&mut self, rule: Rule) -> Universe {
        let mut universe = Universe::new(rule);
        for (x, y) in (-15..15).flat_map(|y| (-16..16).map(move |x| (x, y))) {
            let state = self.roll(prop_oneof![3 => Just(0), 2 => Just(1), 1 => 0..rule.states()]);
            universe.set_state(x, y, state as u8).unwrap();
        }
        universe
    }

    /// A table with bound variables, in any neighbourhood and symmetry.
    fn table(&mut self) -> String {
        let (neighbourhood, inputs, symmetries) = self.roll(prop::sample::select(
            &[
                (
                    "Moore",
                    8,
                    "none|rotate4|rotate8|reflect_horizontal|rotate4reflect|rotate8reflect",
                ),
                (
                    "vonNeumann",
                    4,
                    "none|rotate4|reflect_horizontal|rotate4reflect|permute",
                ),
                (
                    "hexagonal",
                    6,
                    "none|rotate2|rotate3|rotate6|rotate6reflect|permute",
                ),
                ("oneDimensional", 2, "none|reflect|permute"),
            ][..],
        ));
        let mut text = format!(
            "@RULE Dice\n@TABLE\nn_states:4\nneighborhood:{neighbourhood}\nsymmetries:{}\nvar x={{3,1,2}}\nvar y={{2,1}}\n",
            self.roll(symmetries)
        );
        text.extend(
            "abcdefghi"
                .chars()
                .map(|name| format!("var {name}={{0,1,2,3}}\n")),
        );
        for _ in 0..6 {
            let mut words = Vec::from_iter("abcdefghi".chars().take(inputs + 1).map(String::from));
            for word in ["[0-3]", "[0-3y]", "y", "x"] {
                let at = self.roll(0..=inputs);
                words[at] = self.roll(word);
            }
            text += &format!("{},{}\n", words.join(","), self.roll("[0-3]|x"));
        }
        text
    }
}

/// Golly opens what we save, in both formats where it can, and runs it to the same states as each engine.
fn assert_runs_as_in_golly(start: &Universe, folder: &Path) {
    let (file, rule) = (folder.join("Dice.rle"), start.rule().to_string());
    start.save(&file).unwrap();
    let expected = state(&in_golly(&file, 37));
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut universe = start.clone();
        universe.set_engine(engine);
        universe.advance(37).unwrap();
        assert!(state(&universe) == expected, "{rule} on {engine:?}");
    }
    if start.rule().states() > 2 && !rule.contains(",M") {
        start.save(file.with_extension("mc")).unwrap();
        assert!(
            state(&in_golly(&file.with_extension("mc"), 37)) == expected,
            "{rule} as macrocell"
        );
    }
}

#[test]
fn seeded_rules_of_every_notation_run_as_in_golly() {
    let (mut dice, folder) = (Dice::new(), tempfile::tempdir().unwrap());
    let map = "MAP[A-Z]([A-Za-z0-9+/]{85}|[A-Za-z0-9+/]{21}|[A-Za-z0-9+/]{5})";
    let notations = [
        format!("B{SHAPES}/S0?{SHAPES}({GRIDS})"),
        format!("B0{SHAPES}/S{SHAPES}|MAP[g-z][A-Za-z0-9]{{85}}|W(30|110|22|90|184)"),
        format!("(B[1-6]{{1,2}}/S[0-6]{{0,3}}H|B[1-4]{{1,2}}/S[0-4]{{0,3}}V|{map})({GRIDS})"),
        format!("({SHAPES}/2{SHAPES}/([3-9]|30|256)|[0-4]{{1,3}}/[1-3]/[3-6][HV]|{map}/5)({GRIDS})"),
        format!("(LifeHistory|WireWorld|Langtons-Ant)({GRIDS})"),
        "R[3-5],C[0-4],M[01],S[4-9]\\.\\.(1[0-9]|2[0-4]),B[6-9]\\.\\.1[0-4],N[MNC](|:T40,31|:P40,31)".into(),
    ];
    for notation in notations.iter().filter(|_| is_installed()) {
        for _ in 0..20 {
            let rule = dice.roll(notation.as_str()).parse().unwrap();
            assert_runs_as_in_golly(&dice.soup(rule), folder.path());
        }
    }
}

#[test]
fn seeded_tables_run_as_in_golly() {
    let (mut dice, folder) = (Dice::new(), tempfile::tempdir().unwrap());
    for _ in (0..40).filter(|_| is_installed()) {
        let table = dice.table();
        std::fs::write(folder.path().join("Dice.rule"), &table).unwrap();
        assert_runs_as_in_golly(
            &dice.soup(Rule::from_rule_file(&table).unwrap()),
            folder.path(),
        );
    }
}

#[test]
fn the_bundled_patterns_of_other_rules_run_as_in_golly() {
    let folder = tempfile::tempdir().unwrap();
    let files = files_under(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/patterns"));
    let patterns = files.iter().map(|file| Universe::open(file).unwrap());
    for pattern in patterns.filter(|it| it.rule() != Rule::LIFE && is_installed()) {
        assert_runs_as_in_golly(&pattern, folder.path());
    }
}

/// Our own notation could be wrong in the same way when written and when read, so Golly gets the letter as typed.
#[test]
fn each_of_hensels_letters_names_the_shape_that_it_does_in_golly() {
    let (mut dice, folder) = (Dice::new(), tempfile::tempdir().unwrap());
    let letters = [
        "ce",
        "ceaikn",
        "ceaiknjqry",
        "ceaiknjqrytwz",
        "ceaiknjqry",
        "ceaikn",
        "ce",
    ];
    let soup = String::from_utf8(written(&dice.soup(Rule::LIFE), Format::Rle)).unwrap();
    for (count, letters) in (1..).zip(letters).filter(|_| is_installed()) {
        for letter in letters.chars() {
            let file = folder.path().join("letter.rle");
            std::fs::write(
                &file,
                soup.replace("B3/S23", &format!("B{count}{letter}/S{count}-{letter}")),
            )
            .unwrap();
            let mut ours = Universe::open(&file).unwrap();
            ours.advance(1).unwrap();
            assert!(
                state(&ours) == state(&in_golly(&file, 1)),
                "{count}{letter}"
            );
        }
    }
}

#[test]
fn every_state_comes_back_from_rle_and_macrocell_and_other_formats_refuse_them() {
    let mut universe = Universe::new("/2/256".parse().unwrap());
    (0..=255).for_each(|state| {
        universe
            .set_state(i64::from(state) - 70, i64::from(state % 2), state)
            .unwrap()
    });
    for format in [Format::Rle, Format::Macrocell] {
        let read = Universe::from_bytes(&written(&universe, format)).unwrap();
        assert_eq!(
            read.states_in(Rect::EVERYTHING, 999),
            universe.states_in(Rect::EVERYTHING, 999)
        );
    }
    assert!(
        universe.write(Format::Plaintext, Vec::new()).is_err()
            && universe.write(Format::Life106, Vec::new()).is_err()
    );
    universe.set_rule("/2/100".parse().unwrap()).unwrap();
    assert_eq!(
        (
            universe.population(),
            universe.state(29, 1),
            universe.state(30, 0)
        ),
        (99, 99, 0)
    );
}

#[test]
fn a_super_rule_opens_as_history_unless_that_changes_its_course() {
    let read = |runs: &str| format!("x = 9, y = 1, rule = LifeSuper\n{runs}!").parse::<Universe>();
    let universe = read("AGHIJpA").unwrap();
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|x| universe.state(x, 0)),
        [1, 3, 4, 1, 2, 1]
    );
    assert!(universe.warnings()[0].contains("History"));
    assert!(read("AFI").is_ok() && read("FH").unwrap_err().to_string().contains("state 8"));
}

#[test]
fn ships_are_identified_in_other_families() {
    for (rule, runs, period) in [
        ("/2/3", "BA$BA!", 1),
        ("LifeHistory", "BA$2BC$3A!", 4),
        ("B3/S23:T30+7,20", "bo$2bo$3o!", 4),
    ] {
        let ship: Universe = format!("x = 3, y = 3, rule = {rule}\n{runs}")
            .parse()
            .unwrap();
        assert!(
            matches!(ship.identify().unwrap(), Identity::Spaceship { period: found, .. } if found == period),
            "{rule}"
        );
    }
}

#[test]
fn older_rule_files_and_slips_that_golly_overlooks_run_as_in_golly() {
    let table =
        |rows: &str| format!("n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n{rows}\n");
    let rule = |rows: &str| format!("@RULE Old\n@TABLE\n{}", table(rows));
    // In each, a cell in state 1 gives birth to its four neighbours.
    let tree = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 1\n1 1 1\n2 0 1\n2 1 1\n3 2 3\n3 3 3\n4 4 5\n4 5 5\n5 6 7\n";
    for (name, text) in [
        ("Old.table", table("0,1,0,0,0,2")),
        ("Old.tree", tree.into()),
        ("Old.rule", rule("var a = {1]\n0,a,0,0,0,2")),
        ("Old.rule", rule("var a = {2,1)\n0,1,0,0,0,2.")),
        ("Old.rule", rule("0,1,0,0,0,2 a birth")),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let pattern = folder.path().join("dot.rle");
        std::fs::write(folder.path().join(name), &text).unwrap();
        std::fs::write(&pattern, "x = 1, y = 1, rule = Old\nA!\n").unwrap();
        let mut ours = Universe::open(&pattern).unwrap();
        ours.advance(1).unwrap();
        assert_eq!(ours.population(), 5, "{text}");
        if is_installed() {
            let arguments = format!("-m 1 -s {}/", folder.path().display());
            let printed = bgolly("RuleLoader", &arguments, &[&pattern]);
            assert!(printed.ends_with("1: 5\n"), "{text}{printed}");
        }
    }
    assert!(Rule::from_rule_file(&rule("0,1,0,0,0,2,2")).is_err());
}

#[test]
fn a_rule_file_is_found_beside_the_pattern_or_in_rules_and_a_missing_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let put = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let evolve = |line: &str| {
        let output = cargo_bin_cmd!("thunderhead")
            .current_dir(&folder)
            .args(format!("evolve -g 5 {line}").split(' '))
            .output()
            .unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    ["mine", "tables"]
        .iter()
        .for_each(|name| std::fs::create_dir(folder.path().join(name)).unwrap());
    let table = |row: &str| {
        format!(
            "@RULE Drift\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n{row}\n1000\n"
        )
    };
    put("mine/dot.rle", "x = 1, y = 1, rule = Drift\no!");
    assert!(
        evolve("mine/dot.rle --rules tables")
            .contains("no Drift.rule with a table or tree in mine or tables")
    );
    put("tables/drift.rule", &table("0101"));
    assert!(evolve("mine/dot.rle --rules tables").contains("at (5, 0)"));
    assert!(evolve("block --rule Drift --rules tables").contains("rule        Drift"));
    put("mine/Drift.rule", &table("0011"));
    assert!(evolve("mine/dot.rle --rules tables").contains("at (-5, 0)"));
    put("mine/Drift.rule", &table("0021"));
    assert!(evolve("mine/dot.rle").contains("Drift.rule: line 6"));
    put("mine/dot.rle", "x = 1, y = 1, rule = ../tables/drift\no!");
    assert!(evolve("mine/dot.rle").contains("not supported"));
}
