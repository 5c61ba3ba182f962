//! Looks at the frames of the fractal explorer.

use image::RgbImage;

use crate::commands::run_in;
use crate::program::{frame, headless};

const SIZE: &str = "--size 400x300";

/// Counts the pixels that are far brighter than the one below: a blurred or empty picture has none.
fn sharp_edges(picture: &RgbImage) -> usize {
    let brightness = |x, y| picture.get_pixel(x, y).0.map(i32::from).iter().sum::<i32>();
    let places = (0..picture.width()).flat_map(|x| (1..picture.height()).map(move |y| (x, y)));
    places
        .filter(|&(x, y)| brightness(x, y - 1) - brightness(x, y) > 120)
        .count()
}

#[test]
fn the_picture_is_as_sharp_at_a_googol_and_the_same_after_zooming_back() {
    for figure in ["sierpinski --depth 6", "koch"] {
        let arguments = format!("fractal {figure} {SIZE}");
        let (whole, _) = frame(&arguments, "wait:1");
        let (deep, report) = frame(&arguments, "scroll:200,150,1000 wait:60");
        let (back, _) = frame(&arguments, "scroll:200,150,1000 scroll:20,20,-1000 wait:60");
        assert_eq!(report["fractal"]["zoom_log10"].as_f64(), Some(100.0));
        assert!(sharp_edges(&whole) > 300, "{figure}");
        // One side of the snowflake is in view, where there were three.
        assert!(4 * sharp_edges(&deep) > sharp_edges(&whole), "{figure}");
        assert!(
            whole
                .iter()
                .zip(back.iter())
                .all(|(a, b)| a.abs_diff(*b) <= 1),
            "{figure}"
        );
    }
}

#[test]
fn every_fractal_is_drawn_in_mid_step_at_depth_0_and_in_a_sliver_of_a_window() {
    let each = "up space scroll:20,20,99 resize:300x2 resize:120x90";
    let methods = format!("{each} m {each} m {each} right {each} m {each}");
    let others = format!("right {each} ").repeat(10);
    let script = format!("{methods} {others} m {each} right {each} e {each} t {each}");
    headless("fractal --size 120x90 --no-ui --draw", &script)
        .assert()
        .success()
        .stderr("");
}

#[test]
fn a_figure_with_a_rule_is_still_sharp_at_a_zoom_of_a_million() {
    for figure in ["carpet --depth 3", "gosper --depth 3", "fern"] {
        let arguments = format!("fractal {figure} {SIZE}");
        let (whole, _) = frame(&arguments, "wait:1");
        let (deep, _) = frame(&arguments, "scroll:200,150,60 wait:90");
        assert!(sharp_edges(&whole) > 300, "{figure}");
        assert!(4 * sharp_edges(&deep) > sharp_edges(&whole), "{figure}");
    }
}

#[test]
fn presenting_has_a_light_ground_and_type_that_grows_with_the_screen() {
    // The rows in which the table, on the right, has ink.
    let inked_rows = |size: &str| {
        let (picture, _) = frame(&format!("fractal --present --size {size}"), "pagedown*2");
        let is_dark = |x, y| picture.get_pixel(x, y).0.iter().all(|&part| part < 170);
        assert!(picture.get_pixel(2, 2).0.iter().all(|&part| part > 230));
        let right = picture.width() * 6 / 10..picture.width();
        let rows = (0..picture.height()).filter(|&y| right.clone().any(|x| is_dark(x, y)));
        rows.count()
    };
    let (small, large) = (inked_rows("640x360"), inked_rows("1280x720"));
    // Eight lines of the table, whose digits are 18 pixels high or more.
    assert!(large > 8 * 18 && 10 * large > 17 * small, "{small} {large}");
}

#[test]
fn s_i_and_w_save_what_export_would() {
    let folder = tempfile::tempdir().unwrap();
    headless("fractal koch --depth 2", "up s i w")
        .current_dir(&folder)
        .assert()
        .success();
    for kind in ["svg", "png", "pdf"] {
        run_in(
            folder.path(),
            &format!("fractal koch --depth 3 --export a.{kind}"),
        )
        .success();
        let read = |stem| std::fs::read(folder.path().join(format!("{stem}.{kind}"))).unwrap();
        assert!(read("koch-1") == read("a"), "{kind}");
    }
}
