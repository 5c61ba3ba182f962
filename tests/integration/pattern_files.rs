//! Reads patterns as people save and paste them, and reads back what we write.

use std::io::Write;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thunderhead::automaton::{ErrorKind, Format, Rect, Universe};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// The glider above, in each format.
pub const GLIDERS: [&str; 8] = [
    "#N Glider\n#C A comment\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$3o!\n",
    "!Name: Glider\n!\n.O\n..O\nOOO\n",
    "#Life 1.05\n#D A comment\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "[M2]\n#R LifeHistory\n1 0 0 2 3\n1 0 4 1 5\n1 1 0 1 0\n2 0 0 1 0\n2 2 3 0 0\n3 0 4 0 5\n",
    "xq4_456\n",
];

pub fn cells(universe: &Universe) -> Vec<(i64, i64)> {
    universe.cells_in(Rect::EVERYTHING, 1 << 20).unwrap()
}

pub fn written(universe: &Universe, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    universe.write(format, &mut bytes).unwrap();
    bytes
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[track_caller]
fn read(text: &str) -> Universe {
    text.parse()
        .unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[test]
fn every_format_opens_however_it_was_saved() {
    for text in GLIDERS {
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(order)
                .collect()
        };
        let ways: [(&str, Vec<u8>); 15] = [
            ("clean", text.into()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("no last line end", text.trim_end().into()),
            ("empty lines below", format!("{text}\n \n\n").into()),
            (
                "indented",
                format!("\t{}", text.replace('\n', "  \n\u{a0}   ")).into(),
            ),
            (
                "quoted in a mail",
                format!("> {}", text.replace('\n', "\n> ")).into(),
            ),
            (
                "a title",
                format!("My first glider (2024)\n\n{text}").into(),
            ),
            ("upper case", text.to_uppercase().into()),
            ("lower case", text.to_lowercase().into()),
            ("byte-order mark", format!("\u{feff}{text}").into()),
            ("UTF-16", utf16(u16::to_le_bytes)),
            ("UTF-16, big end first", utf16(u16::to_be_bytes)),
            ("Latin-1", [b"#C l\xe9ger\n", text.as_bytes()].concat()),
            ("gzip", gzipped(text.as_bytes())),
        ];
        for (way, bytes) in ways {
            let universe = Universe::from_bytes(&bytes)
                .unwrap_or_else(|error| panic!("{way}, {text:?}: {error}"));
            assert_eq!(cells(&universe), GLIDER, "{way}, {text:?}");
        }
    }
}

#[test]
fn loosely_written_rle_is_still_a_glider() {
    for text in [
        "x=0,y=0\nbo$2bo$3o",
        "x = 1, y = 99, rule = Life\nbob$2bo$3o$$!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "Code: Select all\n[code]\nx = 3, y = 3\nbo$2bo$3o!\n[/code]",
        "```\nbo$2bo$3o!\n```",
        "bo$2\nbo$3\n\no! worth $5, or 2 of those",
        "#P -7 4\n#R -7 4\n#C rule = B2/S\nx = 3, y = 3\nbo$\n#C in between\n2bo$3o!",
        ".A$2.A$3A!",
        "bx$2by$xyz!",
        "b o $ 2b o $ 3o !",
    ] {
        assert_eq!(
            (cells(&read(text)), read(text).rule().to_string()),
            (GLIDER.to_vec(), "B3/S23".into()),
            "{text:?}"
        );
    }
    assert_eq!(
        cells(&read("x = 3, y = 3, rule = LifeHistory\nBA2D$2BC$ECA$4B!")),
        GLIDER
    );
    assert_eq!(read("1\n2o!").population(), 12);
}

#[test]
fn the_rule_is_found_wherever_a_format_keeps_it() {
    for text in [
        "#r 23/36\nx = 1, y = 1\no!",
        "#r 1/1\nx = 1, y = 1, rule = HighLife\no!",
        "#Life 1.05\n#R 23/36\n*",
        "[M2]\n#R b36s23\n*$",
        "!Rule: B36/S23\nO",
        "[M2]\n#RB36/S23\n*$",
        "#Rule: 23/36\no!",
    ] {
        assert_eq!(read(text).rule().to_string(), "B36/S23", "{text:?}");
    }
}

#[test]
fn patterns_land_where_golly_puts_them() {
    for (text, x, y) in [
        ("#CXRLE Pos=-70,1021 Gen=7\nx = 1, y = 1\no!", -70, 1021),
        ("x = 0, y = 0\n3$2bo!", 2, 3),
        ("x = 5, y = 4, rule = B3/S23:T30,20\no!", -2, -2),
        ("x = 0, y = 0, rule = B3/S23:T31,20\no!", -15, -10),
        ("x = 99, y = 4, rule = B3/S23:P30,0\no!", -15, 0),
        ("!An empty row is a row\n\n\n.O", 1, 2),
        ("#Life 1.05\n#P\n*", 0, 0),
        ("[M2]\n*$\n4 0 0 0 1", 0, 1),
        ("xs1_y1xwzzy21", 6, 10),
    ] {
        assert_eq!(cells(&read(text)), [(x, y)], "{text:?}");
    }
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    use ErrorKind::*;
    for (text, kind, message) in [
        ("", Malformed, "no Life pattern"),
        (
            "Hi Bob,\n\nI found 2 of them.\nOh boy!",
            Malformed,
            "no Life pattern",
        ),
        (
            "#C\nx = 1, y = 1, rule = Thistle\nA!",
            Unsupported,
            "line 2: the rule \"Thistle\"",
        ),
        (
            "x = 1, y = 1, rule = B3/S23:K4*,4*\no!",
            Unsupported,
            "K4*,4",
        ),
        ("#r 345/2/400\no!", Unsupported, "345/2/400"),
        ("#R B2-z/S12\nx = 1, y = 1\no!", Unsupported, "B2-z/S12"),
        (
            "x = 2, y = 1, rule = LifeHistory\nAG!",
            Malformed,
            "line 2: LifeHistory has no state 7",
        ),
        (
            "[M2]\n#R /2/3\n1 0 3 0 1",
            Malformed,
            "line 3: /2/3 has no state 3",
        ),
        (
            "#MCell 4.20\n#GAME Margolus\n#L 3A$",
            Unsupported,
            "Margolus",
        ),
        ("-- A script\nlocal g = golly()", Unsupported, "Lua"),
        (
            "x = 3, y = 3\r\nbo$\r\n2bq$3o!",
            Malformed,
            "line 3: expected RLE",
        ),
        ("bo$2b?o$\n3o!", Malformed, "line 1"),
        ("x = 3, y = 3\nbo$2bo", Malformed, "only 2 of its 3 rows"),
        ("x = 3, y = 3\nbo$2bo$\n", Malformed, "cut short"),
        (
            "x = 3, y = 3, rule = /2/3\n.A$\n#C 9$",
            Malformed,
            "cut short",
        ),
        ("x = 3, y = 3\nbo$2bo$3", Malformed, "cut short"),
        ("#CXRLE Gen=1,5\no!", Malformed, "a generation"),
        ("bo$2bo$3", Malformed, "ends in a count"),
        ("x = 3, y = 1\n", Malformed, "cut short"),
        ("n_states:3\nneighborhood:Moore", Unsupported, "is a rule"),
        ("-O-\n--O\nOOO", Malformed, "line 1"),
        (" O\n  O\nOOO", Malformed, "dots"),
        ("#Life 1.06\n-1 2 3\n0 0", Malformed, "line 2"),
        ("..O.?\n.OO.\n", Malformed, "line 1"),
        ("#Life 1.06\n0 0\n1 2 3", Malformed, "line 3"),
        (
            "x = 9, y = 1, rule = B3/S23:T8,8\n9o!",
            OutOfRange,
            "does not fit",
        ),
        ("999999999999o!", TooBig, "too big"),
        ("99999999999999999999999bo!", OutOfRange, "coordinate range"),
        (
            "[M2]\n*$\n4 1 0 0 2",
            Malformed,
            "line 3: node 2 refers to node 2",
        ),
        ("[M2]\n*$\n5 1 0 0 0", Malformed, "half its size"),
        ("[M2]\n*$\n4 1 0 0 0\n**$", Malformed, "cut short"),
    ] {
        let error = text.parse::<Universe>().expect_err(text);
        assert!(
            error.kind() == kind && error.to_string().contains(message),
            "{text:?}: {error:?}"
        );
    }
    let packed = gzipped(GLIDERS[0].as_bytes());
    assert!(
        Universe::from_bytes(&packed[..packed.len() - 9])
            .unwrap_err()
            .to_string()
            .contains("cut short")
    );
}

#[test]
fn name_and_comments_survive_every_format_that_has_a_place_for_them() {
    let original = read(
        "#N Say \"hi\" x = 1\n#O Someone, 1970\n#C XRLE Pos=5,5\n#C\n#C    indented $ ! é\nx = 1, y = 1\no!\n#R 2/2",
    );
    for format in [
        Format::Rle,
        Format::Plaintext,
        Format::Life106,
        Format::Macrocell,
    ] {
        let copy = Universe::from_bytes(&written(&original, format)).unwrap();
        assert_eq!(copy.name(), Some("Say \"hi\" x = 1"));
        assert_eq!(
            copy.comments(),
            ["XRLE Pos=5,5", "", "   indented $ ! é", "2/2"]
        );
        assert_eq!(written(&copy, Format::Rle), written(&original, Format::Rle));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(106), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_we_write_reads_back_the_same(
        runs in prop::collection::vec((-140..100i64, -70..70i64, prop_oneof![1..4i64, 1..150i64]), 0..30),
        offset in prop_oneof![Just(0), -900_000_000..900_000_000i64],
        rule in prop::sample::select(vec!["Life", "B36/S23", "B03/S23", "B2/S:T2000000000,0"]),
        generation in prop_oneof![Just(0), any::<u64>()],
    ) {
        let mut original = read(&format!("#CXRLE Gen={generation}\nx = 0, y = 0, rule = {rule}\n!"));
        for (left, y, length) in runs {
            (left..left + length).try_for_each(|x| original.set(x + offset, y - offset, true)).unwrap();
        }
        for format in [Format::Rle, Format::Macrocell, Format::Life106, Format::Plaintext] {
            let bytes = written(&original, format);
            let copy = Universe::from_bytes(&bytes).unwrap();
            let corner = original.bounds().filter(|_| format == Format::Plaintext).map_or((0, 0), |bounds| (bounds.x, bounds.y));
            prop_assert!(cells(&copy).into_iter().map(|(x, y)| (x + corner.0, y + corner.1)).eq(cells(&original)), "{format:?}");
            prop_assert_eq!(copy.rule(), original.rule());
            prop_assert!(copy.generation() == generation || matches!(format, Format::Life106 | Format::Plaintext));
            prop_assert!(format != Format::Rle || bytes.split(|&byte| byte == b'\n').all(|line| line.len() <= 70));
        }
    }
}
