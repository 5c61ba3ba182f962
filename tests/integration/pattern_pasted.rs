//! Patterns as they arrive from forums, chats and web pages: the rule is never lost on the way.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thunderhead::automaton::{ErrorKind, Universe};

use crate::pattern_files::cells;

const R_PENTOMINO: [(i64, i64); 5] = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];
const RUNS: &str = "b2o$2o$bo!";

#[track_caller]
fn assert_r_pentomino(text: &str, rule: &str) -> Universe {
    let read: Universe = (text.parse()).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!(read.rule().to_string(), rule, "{text:?}");
    assert_eq!(cells(&read), R_PENTOMINO, "{text:?}");
    read
}

#[test]
fn a_header_keeps_its_rule_however_it_is_written() {
    for header in [
        "y = 3, x = 3, rule = B36/S23",
        "rule = B36/S23",
        "rule = HighLife, x = 3, y = 3",
        "Rule: B36/S23",
        "Rule 23/36",
        "B36/S23",
        "x = 3, y = 3, h = -1, v = -1, rule = B36/S23",
        "x = 3, y = 3, rule = B36/S23, fps = 5",
        "x = 3, y = 3, rules = 23/36",
        "x = 3, y = 3, r = B36/S23",
        "x = 3, y = 3, B36/S23",
        "x: 3, y: 3, rule: B36/S23",
        "x = 3, y = 3, rule = S23 B36",
        "x = 3, y = 3, rule = B36/S23 (HighLife)",
        "x = 3, y = 3,\nrule = B36/S23",
        "x = 3, y = 3, rule =\nB36/S23",
        "x&nbsp;=&nbsp;3, y&nbsp;=&nbsp;3, rule&nbsp;=&nbsp;B36/S23",
        "#C The line end was lost x = 3, y = 3, rule = B36/S23",
        "#R HighLife",
        "#Rule = HighLife\nx = 3, y = 3",
        "A methuselah (B36/S23)",
        "It starts at x = 5, y = 3 and grows!\nLook:\nx = 3, y = 3, rule = B36/S23",
    ] {
        let read = assert_r_pentomino(&format!("{header}\n{RUNS}"), "B36/S23");
        assert_eq!(read.warnings(), [""; 0], "{header:?}");
    }
    assert_r_pentomino(&format!("{RUNS}\nrule = B36/S23"), "B36/S23");
}

#[test]
fn a_rule_above_any_other_format_is_kept_too() {
    for above in [
        "rule = B36/S23",
        "x = 3, y = 3, rule = B36/S23",
        "#R 23/36",
        "!rule = HighLife",
        "A methuselah in B36/S23",
    ] {
        for body in [".OO\nOO.\n.O.", ".##\n##.\n.#.", "xp1_271"] {
            assert_r_pentomino(&format!("{above}\n{body}"), "B36/S23");
        }
    }
    let pairs = "1 0\n2 0\n0 1\n1 1\n1 2";
    assert_r_pentomino(&format!("rule = B36/S23\n{pairs}"), "B36/S23");
    assert_r_pentomino(&format!("#Life 1.06\nRule: HighLife\n{pairs}"), "B36/S23");
}

#[test]
fn counts_hashes_brackets_and_quotation_marks_are_read() {
    for text in [
        "! dblife\n.2O\n2O\n.O",
        "#####\n# Framed\n#####\n.##\n##\n.#",
        "#Life 1.06\n(1, 0)\n(2, 0)\n(0, 1)\n(1, 1)\n(1, 2)",
        "x,y\n1;0\n2;0\n0;1\n1;1\n1;2",
        "\"b2o$2o$bo!\"",
        "“.OO\nOO.\n.O.”\n",
        "\"x = 3, y = 3\"\n\"b2o$2o$\"\n\"bo!\"",
    ] {
        let read = assert_r_pentomino(text, "B3/S23");
        assert!(read.comments().iter().all(|line| !line.contains('"')));
    }
    let moved: Universe = "2k5h@!\n12.O".parse().unwrap();
    assert_eq!(cells(&moved), [(7, -2)]);
    assert_eq!(cells(&"##\n##".parse().unwrap()).len(), 4);
}

#[test]
fn what_cannot_be_read_is_refused_and_never_skipped() {
    for (text, cause) in [
        ("#Life 1.06\nx=0 y=0\n1 1", "line 2"),
        ("#Life 1.06\nfirst cell at 0 0\n", "line 2"),
        ("#C A comment\n#\n.#.", "lone #"),
        (".O.\n#..", "line 2"),
        ("x = 3, y = 3, Codd\no!", "Codd"),
        ("Rule: Codd\n.O.", "Codd"),
        ("[M2] (golly 3.3)\n#R B3/S", "cut short"),
        ("99999999999999O", "too big"),
    ] {
        let error = text.parse::<Universe>().expect_err(text).to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_second_pattern_is_named_in_a_warning() {
    for second in [
        " 2o$2o!",
        "\n\n#N Block\nx = 2, y = 2, rule = B2/S\n2o$2o!",
        "\nAnd this: x = 2, y = 2, rule = B2/S\n2o$2o!",
        "\n#Life 1.06\n0 0",
    ] {
        let read = assert_r_pentomino(&format!("{RUNS}{second}"), "B3/S23");
        assert!(read.warnings()[0].contains("more than one"), "{second:?}");
    }
    let chatter = assert_r_pentomino(&format!("{RUNS}\nWhat do you think? Wow!"), "B3/S23");
    assert!(chatter.warnings().is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_stands_around_a_header_its_rule_is_kept_or_refused_by_name(
        label in "(|Try this: |Code: |\\[12:03\\] me: |1\\. |[A-Za-z ,.()-]{1,12} )",
        (open, close) in prop::sample::select(vec![
            ("", ""), ("\"", "\""), ("`", "`"), ("```", "```"), ("[code]", "[/code]"), ("<pre>", "</pre>"), ("«", "»"),
        ]),
        fields in Just(vec!["x = 3", "y = 3", "fps = 5", "rule = RULE"]).prop_shuffle(),
        comma in "(, |,|; | )",
        line_end in prop::sample::select(vec!["\n", "\r\n", " ", "<br>", "\\n", "<br>\n"]),
        rule in prop::sample::select(vec!["B36/S23", "Day & Night", "B2/S:T0,40", "Thistledown"]),
    ) {
        let header = fields.join(&comma).replace("RULE", rule);
        let text = format!("{label}{open}{header}{line_end}{RUNS}{close}");
        match text.parse::<Universe>() {
            Ok(read) => prop_assert_eq!((Some(read.rule()), read.population()), (rule.parse().ok(), 5), "{}", text),
            Err(error) => prop_assert!(
                error.kind() == ErrorKind::Unsupported && error.to_string().contains("\"Thistledown\""),
                "{text}: {error}"
            ),
        }
    }
}
