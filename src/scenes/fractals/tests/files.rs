use super::{after, assert_dimension, rule};
use crate::app::test_player::TestPlayer;
use crate::geometry::fractal::design::Collection;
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
    assert_eq!(design.rule().statements().join(", "), made);
}
