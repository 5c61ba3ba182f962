//! Files as people save them, their faults, and random text.

use proptest::prelude::*;

use super::parsed;
use crate::geometry::fractal::design::{Collection, Design, Sight};
use crate::geometry::fractal::exhibit::export::{Export, Format};
use crate::geometry::fractal::exhibit::{Exhibit, Figure};

const SYSTEM: &str = "Twig { ; a comment\n  Angle 12\n  Axiom X\n  X=@.6C4[-FX]<1\\12D+FX\n}\n";
const MAPS: &str = "Gasket {\n.5 0 0 .5 0 0 .3\n.5 0 0 .5\n1 0 .3\n.5 -.1 0 .5 0 1 .4\n}\n";
/// As the first release with figures wrote it.
const VERSION_1: &str = "; A figure for Thunderhead.\nMy figure {\n  Version 1\n  Depth 3\n  Base square\n  Point 0 0\n  Point 1/3 0.3 flipped\n  Point 1 0 turned\n}\n";

#[test]
fn a_figure_of_version_1_opens_and_is_written_as_it_was() {
    let design = parsed(VERSION_1);
    assert_eq!((design.depth, design.count(2)), (3, 16.0));
    assert_eq!(design.to_text(3), VERSION_1);
}

#[test]
fn a_figure_that_is_cut_short_anywhere_is_refused() {
    for end in 0..VERSION_1.rfind('}').unwrap() {
        assert!(
            Collection::parse(&VERSION_1[..end])
                .and_then(|it| it.design(0))
                .is_err()
        );
    }
}

#[test]
fn line_ends_marks_letter_case_and_prose_change_nothing() {
    for clean in [SYSTEM, MAPS, VERSION_1] {
        let drawn = |design: Design| {
            Exhibit::from(design).drawing(1).layers[0]
                .shapes()
                .flatten()
                .copied()
                .collect::<Vec<_>>()
        };
        let utf_16 = [0xfeff]
            .into_iter()
            .chain(clean.encode_utf16())
            .flat_map(u16::to_le_bytes);
        let texts = [
            clean.replace('\n', "\r\n") + "\u{1a}}{",
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n\n"),
            clean.replace(" {", "\n{"),
            clean.to_lowercase(),
            clean.to_uppercase(),
            format!("\u{feff}My best ones {{so far}}\n{{ by\nsomeone }}\n```\n{clean}```"),
        ];
        for bytes in texts
            .map(String::into_bytes)
            .into_iter()
            .chain([utf_16.collect()])
        {
            let design = Collection::read(&*bytes).unwrap().design(0).unwrap();
            assert!(
                drawn(design) == drawn(parsed(clean)),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn each_fault_names_its_line() {
    let long = format!("Axiom F\nF={}", "F".repeat(5000));
    for (text, expected) in [
        (
            "Angle 6\n\nAxiom F\nFF=F",
            "line 4: expected Angle, Turn, Axiom or a rule",
        ),
        ("Angle six\nAxiom F", "line 1: Angle takes"),
        ("Angle 0\nAxiom F", "line 1: Angle takes"),
        ("\nA {\nAngle 6\n}", "line 2: the axiom is missing"),
        ("Axiom F+F", "line 1: the angle is missing"),
        ("Axiom F\nF=F]", "line 2: a ] has no ["),
        ("Axiom F\nF=@F", "line 2: a number must follow @"),
        ("Axiom F\nF=@I0F", "line 2: @ takes a factor"),
        (&long, "line 2: the axiom and the rules may have up to 4096"),
        (
            "A {\n1 0 0 1 0 0\n1 0 0 1 0 0 1\n}",
            "line 2: a map has seven numbers",
        ),
        (
            "A {\n1 0 0 1 0 0 1\n0,5 0 0 1 0 0 1\n}",
            "line 3: expected a number, but found `0,5`",
        ),
        ("A {\n.5 0 0 nan 0 0 1\n}", "line 2: expected a number"),
        (
            "A {\n.5 0 0 .5 0 0 -1\n}",
            "line 2: a probability cannot be negative",
        ),
        (
            "A {\nVersion 2\nSpline 1\n}",
            "line 2: it is from a newer Thunderhead",
        ),
        (
            "Point 0 0\nPoint .5 .5\nPoint 2 0",
            "line 3: the last point must be 1 0",
        ),
        ("Row ##\nRow #", "line 2: this row needs 2 marks"),
        ("\nA {\nAxiom F\nB {\nAxiom F\n}", "line 2: A has no }"),
        ("Dear reader", "line 1: there is no figure"),
    ] {
        let fault = Collection::parse(text)
            .and_then(|it| it.design(0))
            .unwrap_err();
        assert!(fault.to_string().starts_with(expected), "{fault}");
    }
    let error = Collection::read(std::io::repeat(b' ')).err().unwrap();
    assert!(error.to_string().contains("up to 4 MiB"));
}

#[test]
fn every_bundled_figure_says_what_a_step_does_and_who_found_it() {
    for design in Figure::ALL
        .iter()
        .filter_map(|&it| Exhibit::from(it).design)
    {
        assert!(
            design.about.ends_with('.') && design.credit.contains(" 1"),
            "{design:?}"
        );
        assert_eq!(parsed(&design.to_text(1)), *design);
    }
}

/// Whatever opens can be measured, shown at any depth, exported, and saved and opened again.
fn exercise(bytes: &[u8]) {
    let Ok(collection) = Collection::read(bytes) else {
        return;
    };
    for design in (0..collection.names().len()).filter_map(|it| collection.design(it).ok()) {
        assert_eq!(parsed(&design.to_text(1)).rule(), design.rule());
        let (low, high) = design.frame();
        assert!(low.is_finite() && high.is_finite() && low.cmplt(high).all());
        design.visible(design.max_depth(), Sight::whole(0.01, 2000), &mut |_| {});
        let exhibit = Exhibit::from(design);
        exhibit.measures(1).table(exhibit.max_depth(), 8, 9);
        let exhibit = Exhibit {
            depth: exhibit.max_export_depth().min(2),
            ..exhibit
        };
        for format in Format::ALL
            .into_iter()
            .filter(|_| exhibit.problem().is_none())
        {
            let (print, size, mut file) = (Default::default(), Some([9, 7].into()), Vec::new());
            let written = exhibit.write(
                &Export {
                    format,
                    print,
                    size,
                },
                1,
                |_| None,
                &mut file,
            );
            // A name may have a letter that no font has.
            assert!(written.is_ok() || format == Format::Pdf);
            assert!(format != Format::Svg || !String::from_utf8_lossy(&file).contains("NaN"));
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(std::env::var("FUZZ_CASES").map_or(150, |it| it.parse().unwrap())))]

    #[test]
    fn damaged_files_are_refused_or_drawn(
        sample in prop::sample::select(&[SYSTEM, MAPS, VERSION_1, "A {\nBase triangle\nRow #\nRow #.#\n}"][..]),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), 32..127_u8], any::<bool>()), 1..4),
    ) {
        let mut bytes = Vec::from(sample);
        for (place, byte, replaces) in changes {
            let place = place.index(bytes.len());
            bytes.splice(place..place + usize::from(replaces), [byte]);
        }
        exercise(&bytes);
    }

    #[test]
    fn random_rules_are_refused_or_drawn(
        text in r"Angle [1-9][0-9]?\nAxiom [FXD+]{1,3}(\n[FXDG+]=([FXDGM+|!-]|\[[FX+]{0,3}\]|[@\\/C<>][IQ]?(9{1,9}|\.0{0,8}1)){0,8}){0,3}"
    ) {
        exercise(text.as_bytes());
    }

    #[test]
    fn random_maps_are_refused_or_drawn(text in r"(((-?\.[0-9]|0|1|1e-300|-?[1-9]e[0-5]) ){6}(0|1|\.1)\n){1,4}") {
        exercise(text.as_bytes());
    }
}
