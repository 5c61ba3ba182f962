//! Well-known rules. Parsing takes their names too.

#[cfg(any(feature = "game", test))]
use super::Rule;

const PRESETS: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("LifeHistory", "B3/S23History"),
    ("HighLife", "B36/S23"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("WireWorld", "WireWorld"),
    ("Langton's Ant", "Langtons-Ant"),
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
    ("Hex Life", "B2/S34H"),
    ("Rule 30", "W30"),
    ("Rule 110", "W110"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Replicator", "B1357/S1357"),
    ("Fredkin", "B1357/S02468"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Diamoeba", "B35678/S5678"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("Coral", "B3/S45678"),
    ("Coagulations", "B378/S235678"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("EightLife", "B3/S238"),
    ("HoneyLife", "B38/S238"),
    ("Long Life", "B345/S5"),
    ("Gnarl", "B1/S1"),
    ("Serviettes", "B234/S"),
    ("Walled Cities", "B45678/S2345"),
    ("AntiLife", "B0123478/S01234678"),
];

pub(super) fn notation_of(name: &str) -> Option<&'static str> {
    let name = match letters_and_digits(name) {
        name if ["conway", "conwayslife", "conwaylife"].contains(&name.as_str()) => "life".into(),
        name => name,
    };
    let preset = (PRESETS.iter()).find(|(preset, _)| letters_and_digits(preset) == name);
    preset.map(|&(_, notation)| notation)
}

#[cfg(any(feature = "game", test))]
impl Rule {
    pub(crate) fn presets() -> &'static [(&'static str, Self)] {
        static ALL: std::sync::LazyLock<Vec<(&str, Rule)>> = std::sync::LazyLock::new(|| {
            let parse = |&(name, _): &(&'static str, _)| Some((name, name.parse().ok()?));
            PRESETS.iter().filter_map(parse).collect()
        });
        &ALL
    }

    /// Returns the well-known name of this rule, if it has one.
    pub(crate) fn name(self) -> Option<&'static str> {
        let preset = Self::presets().iter().find(|it| it.1.law == self.law);
        preset.map(|&(name, _)| name)
    }
}

/// Reduces a name to its letters and digits in lower case, for comparing it with what people type.
pub(in crate::automaton) fn letters_and_digits(name: &str) -> String {
    let name = name.to_lowercase().replace('&', "and");
    name.chars().filter(|c| c.is_alphanumeric()).collect()
}

#[test]
fn every_preset_parses() {
    assert_eq!(Rule::presets().len(), PRESETS.len());
    assert_eq!(Rule::LIFE.name(), Some("Life"));
}
