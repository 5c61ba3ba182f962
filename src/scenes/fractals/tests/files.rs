//! Opens, saves and shares figures.

use super::{after, assert_dimension, rule};
use crate::app::test_player::TestPlayer;
use crate::geometry::fractal::file::{Collection, statements};
use crate::scenes::fractals::SCENE;
use crate::scenes::{ALL, start};
use crate::shell::input::clipboard::PrivateClipboard;
use crate::shell::link::Link;
use crate::shell::options::Options;

#[test]
fn a_saved_figure_opens_again_by_the_dialog_and_by_pasting() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.fractal").display().to_string();
    let player = &mut start(SCENE);
    let made = rule(player.play("e delete down"));
    let depth = after(
        player,
        &format!("ctrl+s wait:4 type:{path} enter wait:4"),
        "depth",
    );
    for script in [
        format!("ctrl+o wait:4 type:{path} enter wait:4"),
        format!("paste:{path}"),
    ] {
        let player = &mut start(SCENE);
        assert_eq!(rule(player.play(&script)), made);
        assert_eq!(after(player, "", "depth"), depth);
    }
}

#[test]
fn a_dropped_file_lists_its_entries_and_a_faulty_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.l");
    let text = "Dust {\nAxiom F\nF=FGF\nG=GGG\n}\nBad {\nAxiom F]\n}\nBump {\nAngle 6\nAxiom F\nF=F+F--F+F\n}";
    std::fs::write(&path, text).unwrap();
    let player = &mut start(SCENE);
    assert_dimension(player.play(&format!("drop:{}", path.display())), 2.0, 3.0);
    assert_dimension(player.click_on("Dust").click_on("Bump"), 4.0, 3.0);
    assert_dimension(player.click_on("Bump").click_on("Bad"), 4.0, 3.0);
    assert!(
        player.report()["notices"][0]
            .as_str()
            .unwrap()
            .contains("line 7")
    );
}

#[test]
fn a_link_carries_the_players_figure() {
    let options = Options {
        page: Some("page".into()),
        ..Options::default()
    };
    let player = &mut TestPlayer::start(ALL, SCENE, options, |_| {});
    let made = rule(player.play("e delete u"));
    let address = player
        .world()
        .resource::<PrivateClipboard>()
        .0
        .clone()
        .unwrap();
    let file = Link::parse(&address).1.file().unwrap().unwrap();
    let design = Collection::read(&*file).unwrap().design(0).unwrap();
    assert_eq!(statements(design.rule()).join(", "), made);
}

/// Opens a file that holds `original`, applies `edit`, saves over it, and returns the new bytes.
fn saved_over(original: &[u8], edit: impl FnOnce(&mut TestPlayer)) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.fractal");
    std::fs::write(&path, original).unwrap();
    let player = &mut start(SCENE);
    edit(player.play(&format!("drop:{} wait:4", path.display())));
    player.play(&format!(
        "ctrl+s wait:4 type:{} enter wait:4",
        path.display()
    ));
    player.click_on("Overwrite").play("wait:4");
    std::fs::read(path).unwrap()
}

#[test]
fn saving_over_a_file_keeps_its_comments_its_spelling_and_its_other_entries() {
    let first = "; By Zoë\nDust {\naxiom f\nf=fgf\n}\nSome prose.\n";
    let last = " ; the end\nBroken {\nAxiom F]\n}\n";
    let tent = "Tent { ; high\n  Credit Zoë\n  ; the points\n  base LINE\n  Point 0 0\n  Point 0.5 1/4 ; peak\n  Point 1 0\n}";
    let saved = saved_over(format!("{first}{tent}{last}").as_bytes(), |player| {
        player
            .click_on("Dust")
            .click_on("Tent")
            .play("e wait:4")
            .click_on("Flip");
    });
    let changed = tent
        .replace("1/4", "1/4 flipped")
        .replace("high", "high\n  Version 2\n  Depth 12");
    assert_eq!(
        String::from_utf8(saved).unwrap(),
        format!("{first}{changed}{last}")
    );

    let only = "; By Zoë\ndust { ; thin\n  Version 1\n  Depth 3\n  axiom f ; start\n\n  f=fgf\n}\n; The end\n";
    let saved = saved_over(only.as_bytes(), |player| _ = player.play("up"));
    assert_eq!(
        String::from_utf8(saved).unwrap(),
        only.replace("Depth 3", "Depth 4")
    );
}

#[test]
fn a_file_that_was_not_read_whole_is_not_replaced() {
    for original in [
        &b"; Caf\x82\nA {\nAxiom F\n}\n"[..],
        b"A {\nAxiom F\n}\n\x1aMy notes",
    ] {
        assert_eq!(saved_over(original, |_| {}), original);
    }
}

#[test]
fn a_collection_that_is_too_large_to_read_is_not_replaced() {
    let large = "A {\nAxiom F\n}\n".repeat(400_000).into_bytes();
    assert!(saved_over(&large, |player| _ = player.play("e wait:2")) == large);
}
