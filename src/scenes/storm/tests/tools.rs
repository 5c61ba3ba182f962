//! Sowing, clearing, sculpting, and undoing them.

use serde_json::Value;

use super::*;
use crate::geometry::landscape::tree::Species;
use crate::scenes::storm::model::fire::Burning;
use crate::scenes::storm::model::tool::Brush;

/// This stroke runs across the ridges of the lake of seed 1.
const ACROSS_THE_HILLS: [Vec2; 2] = [vec2(200.0, 290.0), vec2(600.0, 290.0)];

fn sown() -> TestPlayer {
    let mut game = storm(0, STILL);
    game.play("s")
        .stroke(ACROSS_THE_HILLS[0], ACROSS_THE_HILLS[1])
        .play("wait:70");
    game
}

fn scenery(game: &mut TestPlayer) -> [Value; 3] {
    let mut report = game.report();
    ["land", "ridges", "trees"].map(|field| report["storm"][field].take())
}

fn crest(game: &mut TestPlayer, rank: usize, x: f32) -> Vec2 {
    game.ground(|ground| vec2(x, ground.ridges()[rank].height_at(x)))
}

#[test]
fn keys_and_the_tool_bar_choose_the_tool() {
    let mut game = storm(0, STILL);
    assert_eq!(game.report()["storm"]["tool"], "bolt");
    for (key, tool) in [("s", "sow"), ("e", "erase"), ("d", "sculpt"), ("b", "bolt")] {
        assert_eq!(game.play(key).report()["storm"]["tool"], tool);
    }
    assert_eq!(game.click_on("Sculpt").report()["storm"]["tool"], "sculpt");
    assert_eq!(game.tap_on("Sow").report()["storm"]["tool"], "sow");
    assert_eq!(game.bolts_thrown(), 0);
    assert_eq!(game.tap(vec2(640.0, 440.0)).trees().len(), 1);
}

#[test]
fn a_stroke_sows_under_the_brush_and_keeps_the_trees_apart() {
    let trees = sown().trees();
    assert!(trees.len() > 200, "{}", trees.len());
    let swept = Rect::from_corners(ACROSS_THE_HILLS[0], ACROSS_THE_HILLS[1]);
    let swept = swept.inflate(Brush::default().radius + 1.0);
    for (index, tree) in trees.iter().enumerate() {
        assert!(swept.contains(tree.root), "{tree:?}");
        let mut neighbours = trees[..index]
            .iter()
            .filter(|other| other.region == tree.region);
        assert!(neighbours.all(|other| other.root.distance(tree.root) > 0.1 * tree.height));
    }
}

#[test]
fn the_wheel_sizes_the_brush_and_the_brackets_choose_the_species() {
    let mut game = storm(0, STILL);
    game.play("scroll:640,360,-3 ] ]")
        .stroke(ACROSS_THE_HILLS[0], ACROSS_THE_HILLS[1]);
    let trees = game.trees();
    assert!(trees.len() > 50);
    for tree in trees {
        assert_eq!(tree.species, Species::Oak);
        assert!((tree.root.y - 290.0).abs() <= Brush::default().radius / 2.0);
    }
    assert_eq!(game.play("[ [").world().resource::<Brush>().kind, None);
}

#[test]
fn a_figure_can_be_sown() {
    let mut game = storm(0, STILL);
    game.play("3 wait:2 left g wait:4 [")
        .stroke(ACROSS_THE_HILLS[0], ACROSS_THE_HILLS[1]);
    let trees = game.trees();
    assert!(trees.len() > 200 && trees.iter().all(|tree| tree.figure.is_some()));
}

#[test]
fn a_right_drag_sows_with_any_tool_in_hand() {
    for key in ["b", "e", "d"] {
        let mut game = storm(0, STILL);
        let ridges = game.report()["storm"]["ridges"].take();
        game.play(&format!("{key} right-drag:200,430,600,430 wait:2"));
        assert!(game.trees().len() > 200);
        assert_eq!(
            (game.bolts_thrown(), game.report()["storm"]["ridges"].take()),
            (0, ridges)
        );
    }
}

#[test]
fn clearing_takes_the_trees_under_the_brush_and_no_others() {
    let mut game = sown();
    let before = game.trees();
    let after = game
        .play("e")
        .stroke(vec2(400.0, 200.0), vec2(400.0, 400.0))
        .trees();
    let is_spared = |tree: &&Tree| tree.off_trunk(400.0) >= Brush::default().radius;
    assert!(
        before
            .iter()
            .filter(is_spared)
            .all(|tree| after.contains(tree))
    );
    assert!(
        after
            .iter()
            .all(|tree| tree.off_trunk(400.0) > 0.95 * Brush::default().radius)
    );
}

#[test]
fn a_crest_follows_the_hand_stays_rough_and_carries_its_trees() {
    let mut game = storm(0, STILL);
    let (grip, far_away) = (crest(&mut game, 3, 200.0), crest(&mut game, 3, 900.0));
    let others = crest(&mut game, 2, 200.0);
    let inside = grip - 2.0 * Vec2::Y;
    let pixel = game.pixel(inside);
    game.play(&format!("right-click:{pixel} d"))
        .stroke(inside, inside + 200.0 * Vec2::Y);

    assert!((crest(&mut game, 3, 200.0).y - grip.y - 200.0).abs() < 0.1);
    assert_eq!(
        [crest(&mut game, 3, 900.0), crest(&mut game, 2, 200.0)],
        [far_away, others]
    );
    let tree = game.trees().remove(0);
    assert!((tree.root.y - inside.y - 200.0).abs() < 15.0);
    // A smooth lump bends the same way all over its top, and a fractal one changes again and again.
    let sculpting = game.ground(|ground| ground.ridges()[3].sculpting.clone());
    let lifts = Vec::from_iter(
        (-16..=16_i8).map(|step| sculpting.offset_at(200.0 + 5.0 * f32::from(step))),
    );
    let bends = Vec::from_iter(lifts.windows(3).map(|it| it[0] + it[2] > 2.0 * it[1]));
    assert!(bends.windows(2).filter(|pair| pair[0] != pair[1]).count() > 10);
}

#[test]
fn water_fills_a_sunken_ridge_and_its_trees_come_back_with_it() {
    let mut game = storm(0, STILL);
    let inside = crest(&mut game, 3, 200.0) - 2.0 * Vec2::Y;
    let pixel = game.pixel(inside);
    game.play(&format!("right-click:{pixel} d"))
        .stroke(inside, inside.with_y(100.0));
    assert!(game.trees()[0].is_submerged);
    assert_ne!(
        game.ground(|it| it.place_near(vec2(200.0, 245.0)).region),
        Region::Ridge(3)
    );
    game.stroke(vec2(200.0, 220.0), vec2(200.0, 280.0));
    assert!(!game.trees()[0].is_submerged);
}

#[test]
fn undo_takes_back_one_stroke_at_a_time_and_redo_brings_each_again() {
    let mut game = storm(4, STILL);
    let mut states = vec![scenery(&mut game)];
    let strokes = [
        ("s", [200.0, 290.0, 600.0, 290.0]),
        ("d", [300.0, 260.0, 340.0, 420.0]),
        ("e", [500.0, 200.0, 500.0, 400.0]),
    ];
    for (key, [x1, y1, x2, y2]) in strokes {
        states.push(scenery(game.play(key).stroke(vec2(x1, y1), vec2(x2, y2))));
    }
    for key in ["a", "r", "a", "v"] {
        states.push(scenery(game.play(key)));
    }
    assert!(states.windows(2).all(|pair| pair[0] != pair[1]));
    for state in states.iter().rev().skip(1) {
        assert!(scenery(game.play("ctrl+z wait:1")) == *state);
    }
    for state in &states[1..] {
        assert!(scenery(game.play("ctrl+y wait:1")) == *state);
    }
}

#[test]
fn undo_puts_out_the_fire_of_a_strike() {
    let mut game = storm(1, STILL);
    let tree = game.trees().remove(0);
    assert_eq!(
        game.strike(&tree).play("wait:100").all::<Burning>().len(),
        1
    );
    assert!(game.play("ctrl+z wait:1").all::<Burning>().is_empty());
    assert_eq!(game.trees(), [tree]);
}

#[test]
fn a_sculpted_and_wooded_land_is_saved_whole_and_fits_in_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("valley.toml");
    let mut game = storm(10_000, STILL);
    game.play("d")
        .stroke(vec2(300.0, 260.0), vec2(420.0, 450.0));
    game.play(&format!(
        "ctrl+s wait:4 type:{} enter wait:4",
        path.display()
    ));
    let saved = scenery(&mut game);
    assert!(scenery(storm(0, STILL).play(&format!("drop:{} wait:2", path.display()))) == saved);

    let file = std::fs::read(path).unwrap();
    let link = crate::shell::link::Link::default().with_file(|out| Ok(out.write_all(&file)?));
    assert!(link.unwrap().file().unwrap() == Some(file));
}

proptest::proptest! {
    #![proptest_config(crate::seeded_cases(10))]

    #[test]
    fn after_any_strokes_every_tree_stands_on_its_ground_and_undo_leads_back(
        land in 0..=super::super::lands::ALL.len(),
        strokes in proptest::collection::vec((0..3_usize, proptest::array::uniform4(0.0..1.0_f32)), 1..5),
    ) {
        let land = super::super::lands::ALL.get(land).copied().unwrap_or(&super::super::lands::CLASSIC);
        let mut game = storm_in(land, STILL);
        let first = scenery(&mut game);
        for (tool, ends) in &strokes {
            let [from, to] = [0, 2].map(|it| vec2(1280.0 * ends[it], 560.0 * ends[it + 1]));
            game.play(["s", "e", "d"][*tool]).stroke(from, to);
        }
        let trees = game.trees();
        assert!(game.ground(|ground| trees.iter().all(|tree| tree.root.is_finite() && tree.standing_on(ground) == *tree)));
        assert!(scenery(game.play("ctrl+z*5 wait:1")) == first);
    }
}
