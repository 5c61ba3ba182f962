//! Plays the maze.

mod finish;
mod printing;
mod reload;
mod shapes;

use serde_json::{Value, json};

use super::model::carving::CarvedMaze;
use super::model::walker::Walker;
use super::{SCENE, Setup};
use crate::app::test_player::TestPlayer;
use crate::export::maze::MazeConfig;
use crate::geometry::maze::{Algorithm, Cell, Direction, Maze, Size};
use crate::scenes::ALL;
use crate::shell::options::Options;

const SEED: u64 = 1;

fn start_with(config: MazeConfig, options: Options) -> TestPlayer {
    TestPlayer::start(
        ALL,
        SCENE,
        Options {
            seed: Some(SEED),
            ..options
        },
        |app| {
            app.insert_resource(Setup(config));
        },
    )
}

fn sized(width: u32, height: u32) -> MazeConfig {
    MazeConfig {
        size: Size::new(width, height).unwrap(),
        ..MazeConfig::default()
    }
}

fn start(width: u32, height: u32) -> TestPlayer {
    start_with(sized(width, height), Options::default())
}

fn after(player: &mut TestPlayer, script: &str) -> Value {
    player.play(script).report()["maze"].clone()
}

fn solution(width: u32, height: u32) -> Vec<Cell> {
    Maze::generate(Algorithm::Wilson, Size::new(width, height).unwrap(), SEED).solution()
}

fn arrows(way: &[Cell]) -> String {
    let arrow = |pair: &[Cell]| match pair {
        [from, to] if to.x > from.x => "right ",
        [from, to] if to.x < from.x => "left ",
        [from, to] if to.y > from.y => "down ",
        _ => "up ",
    };
    way.windows(2).map(arrow).collect()
}

#[test]
fn the_librarys_solution_leads_to_the_exit_on_screen_and_stops_the_clock() {
    let (player, way) = (&mut start(8, 6), solution(8, 6));
    let (last_step, most) = (&way[way.len() - 2..], &way[..way.len() - 1]);
    assert_eq!(
        after(player, &format!("space {}", arrows(most)))["solved"],
        false
    );
    let finish = after(player, &arrows(last_step));
    assert_eq!(finish["solved"], true);
    assert_eq!(finish["player"], finish["exit"]);
    assert_eq!(finish["steps"], way.len() - 1);
    assert!(finish["seconds"].as_f64().unwrap() > 0.0);
    assert_eq!(after(player, "wait:60")["seconds"], finish["seconds"]);
}

#[test]
fn nobody_walks_through_a_wall_or_before_the_carving_ends_or_while_paused() {
    let player = &mut start(30, 1);
    for script in ["right", "space up left down", "p right p"] {
        assert_eq!(after(player, script)["player"], json!([0, 0]), "{script}");
    }
    assert_eq!(after(player, "right")["player"], json!([1, 0]));
}

#[test]
fn a_held_arrow_runs_down_a_corridor() {
    assert_eq!(
        after(&mut start(12, 1), "space hold:right:90")["solved"],
        true
    );
}

#[test]
fn a_tap_takes_one_step_even_in_a_frame_of_many_ticks() {
    let maze = start(12, 1).play("space").all::<CarvedMaze>()[0]
        .maze
        .clone();
    let mut walker = Walker::new(Cell::START);
    walker.press(Direction::Right, &maze);
    (0..15).for_each(|_| walker.advance(&maze));
    assert_eq!(walker.steps(), 1);
}

#[test]
fn a_single_cell_is_solved_at_once() {
    assert_eq!(after(&mut start(1, 1), "wait:3")["solved"], true);
}

#[test]
fn the_carving_ends_by_itself_and_sooner_at_a_higher_speed() {
    let carved = |script| {
        after(&mut start(20, 15), script)["carved"]
            .as_f64()
            .unwrap()
    };
    assert!(carved("wait:30") < 1.0);
    assert_eq!(carved("plus*5 wait:20"), 1.0);
    assert_eq!(carved("down"), 1.0);
    assert!(carved("minus*3 wait:300") < 1.0);
}

#[test]
fn every_maze_is_ready_to_walk_within_four_seconds() {
    let player = &mut start(20, 15);
    for script in ["r", "r", "m", "m g", "m", "g", "b b b"] {
        let report = after(player, &format!("{script} wait:240"));
        assert_eq!(report["carved"], 1.0, "{script}");
    }
}

#[test]
fn the_camera_follows_in_a_maze_larger_than_the_window() {
    let (player, way) = (&mut start(300, 200), solution(300, 200));
    let far = way
        .iter()
        .position(|cell| cell.x > 40 || cell.y > 30)
        .unwrap();
    let report = after(player, &format!("space {} wait:90", arrows(&way[..=far])));
    let view = |name: &str| report["view"][name].as_f64().unwrap();
    assert!(200.0 * view("cell_px") > 720.0);
    assert!((view("x") - f64::from(way[far].x)).abs() * view("cell_px") < 640.0);
    assert!((view("y") - f64::from(way[far].y)).abs() * view("cell_px") < 360.0);
}

#[test]
fn r_starts_afresh_with_another_seed_and_m_with_another_algorithm() {
    let player = &mut start(30, 1);
    let fresh = after(player, "space right f enter r");
    assert_eq!(
        (&fresh["player"], &fresh["flood"], &fresh["solution"]),
        (&json!([0, 0]), &json!(false), &json!(false))
    );
    assert_ne!(player.report()["seed"], SEED);
    let names = ["m"; 3].map(|key| after(player, key)["algorithm"].clone());
    assert_eq!(names, ["backtracker", "backtracker-jagged", "wilson"]);
}

#[test]
fn a_click_in_the_panel_picks_an_algorithm() {
    assert_eq!(
        after(start(20, 15).click_on("Backtracker"), "")["algorithm"],
        "backtracker"
    );
}

#[test]
fn escape_gives_up_on_a_huge_maze() {
    let player = &mut start_with(
        sized(10_000, 10_000),
        Options {
            realtime: true,
            ..Options::default()
        },
    );
    assert_eq!(after(player, "wait:1")["exit"], Value::Null);
    assert_eq!(after(player, "escape")["width"], 20);
}

#[test]
fn frames_and_pictures_go_to_the_folder_of_the_settings() {
    let folder = tempfile::tempdir().unwrap();
    let config = MazeConfig {
        algorithm: Algorithm::Backtracker,
        steps_per_second: Some(60),
        picture_folder: folder.path().join("new"),
        save_frames: true,
        ..sized(6, 1)
    };
    start_with(config, Options::default()).play("wait:20 s s");
    // A corridor of six cells is carved in five steps.
    assert_eq!(
        folder
            .path()
            .join("new/backtracker-6x1-1")
            .read_dir()
            .unwrap()
            .count(),
        5
    );
    assert!(folder.path().join("new/maze-2.png").exists());
}
