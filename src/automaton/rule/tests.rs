//! Checks the notations of rules, and the reading of `.rule` files.

use proptest::prelude::*;

use super::Rule;
use crate::automaton::{ErrorKind, Universe};

/// Life, as Golly's help gives it.
const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn every_spelling_gives_the_canonical_rule() {
    for (canonical, spellings) in [
        (
            "B3/S23",
            "b3s23|S23/B3|s32b3|23/3|B3/23|B3_S23| B3 / S23 |life|Conway's Life|B3/S23:T0,0|23/3/2",
        ),
        ("B3/S23", LIFE_AS_MAP),
        ("B2/S", "B2|/2|S/B2|seeds"),
        ("B/S012345678", "012345678/|S012345678"),
        ("B3678/S34678", "Day & Night|DayAndNight|day-and-night"),
        ("B3/S23:T30,30", "Life:t30|Life:T30, 30|Life:T30+30,30"),
        ("B03/S23:P0,9", "23/03:p0,9"),
        ("B2-a/S12", "B2ceikn/S12|b2-A_s12|Just Friends"),
        ("B2cin4aceikny/S", "B2nic4-qjrtwz/S"),
        ("B23/S", "B2aceikn3/S|B2-3/S"),
        ("B2/S34H", "b2s34h|34/2H"),
        ("B13/S012V", "012/13v"),
        ("W30", "w30|Rule 30"),
        (
            "345/2/4",
            "B2/S345/C4|g4b2s345|B2/S345/G4|b2s345/c4|Star Wars",
        ),
        ("/2/3", "B2/S/C3|g3b2s|BriansBrain"),
        ("34/2/5H", "B2/S34H/C5|B2/S34/5H"),
        (
            "LifeHistory",
            "b3s23history|B3/S23History|Life History|LifeSuper",
        ),
        ("B36/S23History:S9", "HighLifeHistory:s9,9"),
        (
            "R5,C0,M1,S34..58,B34..45,NM",
            "r5, c2, m1, s34-58, b34-45|5,34,45,34,58|Bugs",
        ),
        (
            "R2,C0,M0,S6..9,B7..8,NM",
            "R2,C2,S6-9,B7-8|R2,C2,S8-9,6,7,B7,8",
        ),
        ("R2,C3,S2,4-6,B,NN", "R2,C3,M1,S3,5..7,B,NN"),
        ("R5,C0,M1,S34..58,B34..45,NM:T10,40", "Bugs:T3,40"),
        ("WireWorld:K30,20*", "wireworld:k30,20|Wire World:K30,20*"),
        ("Langtons-Ant:K30*+1,20", "Langton's Ant:K30*+5,20"),
        ("B3/S23:T30,20-2", "Life:T30,20-22"),
    ] {
        for spelling in spellings.split('|').chain([canonical]) {
            assert_eq!(
                spelling.parse::<Rule>().unwrap().to_string(),
                canonical,
                "{spelling}"
            );
        }
    }
}

#[test]
fn other_rules_are_refused_as_written_with_their_cause() {
    for (rules, cause) in [
        ("|B3/B3|S2/S3|1/2/3/4", "write one such as"),
        ("B9/S23|B7/SH|B5/SV", "neighbours"),
        ("B1a/S|B5z/S", "no shape"),
        (
            "B2o/S2m34H|b2-p3s2H|2m/2o/4H|B2o/S2m34HHistory",
            "isotropic hexagonal rules cannot",
        ),
        ("B3/S23Investigator|LifeInvestigator", "Investigator rules"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus rules"),
        (
            "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15",
            "Margolus rules",
        ),
        ("B4/S345L|B1/S12LE", "triangular rules"),
        ("B3/S23/D|B2/S/D1", "deficient rules"),
        ("B3/S23/F0/K4/L0", "BSFKL rules"),
        ("W31|W256", "even"),
        ("23/3/257|23/3/1", "from 2 to 256"),
        ("1/03/4|B03/S2History", "B0"),
        ("R501,C0,M0,S1..2,B1..2,NM", "range"),
        ("R2,C0,M0,S1..26,B1..2,NM", "only 25"),
        ("R2,C2,S6-9,B7-8,N+", "NM, NN and NC"),
        ("R2,C2,S1,B0", "torus"),
        ("JvN29|Nobili32|Hutton32", "von Neumann"),
        ("Codd", "Codd.rule"),
        (
            "Life:T3,+4|Life:T|Life:T3000000000,1|Life:T9+1,9+1|Life:K0*,5|Life:K5*,5*|Life:S3,4",
            "topology",
        ),
    ] {
        for written in rules.split('|') {
            let message = written.parse::<Rule>().unwrap_err().to_string();
            assert!(
                message.contains(&format!("\"{written}\"")) && message.contains(cause),
                "{message}"
            );
        }
    }
}

const TABLE: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
    var a={1,2}\n0,0,0,0,a,a # eastward\na,0,0,0,0,0\n@COLORS\n1 255 0 0\n";
const TREE: &str = "@RULE Still\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";

#[test]
fn alternating_rules_are_refused_by_that_name() {
    let refusal = "B3/S23|B36/S23".parse::<Rule>().unwrap_err();
    assert!(refusal.to_string().contains("alternating rules"));
}

#[test]
fn a_rule_file_may_be_pasted_above_or_below_its_pattern_and_saved_in_any_way() {
    let pattern = "x = 1, y = 1, rule = Drift\nB!\n";
    for table in [
        TABLE.into(),
        TABLE.replace('\n', "\r\n"),
        TABLE.to_uppercase(),
        TABLE.replace(',', ", ").replace('\n', "\n\n  "),
    ] {
        for text in [
            format!("{pattern}{table}"),
            format!("A title\n{table}{pattern}"),
        ] {
            let mut universe: Universe = text.parse().unwrap();
            universe.advance(1000).unwrap();
            assert_eq!(
                (universe.population(), universe.state(1000, 0)),
                (1, 2),
                "{text}"
            );
        }
    }
}

#[test]
fn a_fault_in_a_rule_file_is_named_with_its_line() {
    for (file, old, new, words) in [
        (
            TABLE,
            "n_states:3",
            "n_states:300",
            "line 3: expected from 2 to 256",
        ),
        (TABLE, "vonNeumann", "Margolus", "line 4: expected Moore"),
        (
            TABLE,
            "none",
            "rotate8",
            "line 5: expected one of the symmetries",
        ),
        (
            TABLE,
            "{1,2}",
            "{1,3}",
            "line 6: expected a state from 0 to 2",
        ),
        (
            TABLE,
            "0,0,0,0,a,a",
            "0,0,0,a,a",
            "line 7: expected a transition of 6",
        ),
        (
            TABLE,
            "0,0,0,0,a,a",
            "0,0,0,0,1,a",
            "line 7: expected an outcome",
        ),
        (TABLE, "0,0,0,0,a,a", "000001", "empty space"),
        (TREE, "3 1 1", "3 1 2", "line 8: expected an earlier node"),
        (TREE, "1 0 1", "1 0 2", "line 6: expected a state below 2"),
        (TREE, "5 3 3", "", "line 9: the tree ends"),
    ] {
        let message = Rule::from_rule_file(&file.replace(old, new))
            .unwrap_err()
            .to_string();
        assert!(message.contains(words), "{message}");
    }
    let pasted = format!(
        "x = 1, y = 1, rule = Drift\nB!\n{}",
        TABLE.replace("none", "some")
    );
    assert!(
        pasted
            .parse::<Universe>()
            .unwrap_err()
            .to_string()
            .starts_with("line 7:")
    );
}

#[test]
fn a_table_that_would_expand_past_the_limit_is_refused() {
    let all = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    let variables: String = "abcd"
        .chars()
        .map(|name| format!("var {name}={{{all}}}\n"))
        .collect();
    let start = format!(
        "@RULE Big\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n{variables}"
    );
    for transitions in [
        "1,a,a,b,b,c,c,d,d,1\n".into(),
        "1,1,2,3,4,5,6,7,8,1\n".repeat(7),
    ] {
        let error = Rule::from_rule_file(&(start.clone() + &transitions)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooBig);
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(3000))]

    #[test]
    fn any_text_is_refused_or_comes_back_from_its_canonical_form(
        text in "(B|S|/|_|[0-9]{1,3}|[aceikqz]|-|H|V|C|g|W|History|MAP[A-Za-z0-9+/]{6}|\\PC){0,7}(:[TPKCS][0-9*+,-]{1,7})?\
            |R[0-9]{1,2}(,[CMSBN]?[0-9]{0,2}((-|\\.\\.)[0-9]{1,2})?){1,6}(:[TK][0-9]{1,3})?"
    ) {
        if let Ok(rule) = text.parse::<Rule>() {
            prop_assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
        }
    }

    #[test]
    fn a_damaged_rule_file_is_refused_or_runs(
        file in prop::sample::select(&[TABLE, TREE][..]),
        edits in prop::collection::vec((0..150usize, 0..3usize, "[0-9]{1,3}|[a,{}=:#@ \n]|\\PC|permute|Moore"), 1..4),
    ) {
        let mut text = file.to_owned();
        for (at, length, new) in edits {
            text.replace_range(text.floor_char_boundary(at)..text.floor_char_boundary(at + length), &new);
        }
        if let Ok(rule) = Rule::from_rule_file(&text) {
            let mut universe = Universe::new(rule);
            universe.set_state(0, 0, (rule.states() - 1) as u8).unwrap();
            universe.advance(3).unwrap();
        }
    }
}
