//! Zooming, panning, fitting and following, and where clicks land after them.

use super::*;

const TRILLION: i64 = 1_000_000_000_000;

#[test]
fn a_click_lands_on_its_cell_after_zoom_pan_and_resize_at_either_scale_factor() {
    for (scale, origin) in [(1, 0), (2, 0), (1, TRILLION), (2, -TRILLION)] {
        let mut bench = Workbench::paused(&format!("#CXRLE Pos={origin},{origin}\n{GLIDER}"));
        let mut expected = glider_at(origin, origin);
        bench.play(&format!("scale:{scale}"));
        let changes = [
            "scroll:600,300,-4",
            "right-drag:500,300,533,271",
            "resize:901x777",
            "scroll:470,380,2.5",
            "up",
        ];
        for (column, change) in (0..).zip(changes) {
            let cell = (origin + column, origin - 2);
            expected.insert(cell);
            assert_eq!(
                bench.play(change).click(cell).cells(),
                expected,
                "after {change} at scale {scale}"
            );
        }
    }
}

#[test]
fn the_wheel_zooms_about_the_pointer() {
    let mut bench = Workbench::paused(GLIDER);
    let pointer = bench.at((-7, 6));
    assert_eq!(
        bench.play(&format!("scroll:{pointer},3")).life()["view"]["cell_px"],
        44.0
    );
    assert_eq!(bench.at((-7, 6)), pointer);
}

#[test]
fn clicks_are_exact_at_the_end_of_the_coordinate_range() {
    let last = (1 << 62) - 1;
    let mut bench = Workbench::paused(&format!("#CXRLE Pos={last},{last}\no!"));
    assert_eq!(
        bench.play("click:618,360 click:700,400").cells(),
        [(last - 1, last)].into()
    );
    bench.play("scroll:640,360,-999 r ctrl+a ] drag:640,360,900,100 ctrl+c ctrl+v click:330,200 f");
    assert!(bench.number("population") > 0);
}

#[test]
fn f_fits_billions_of_cells_and_a_follows_a_glider() {
    let mut bench = Workbench::paused("gosper-gun");
    let life = bench.play("g type:3e10 enter f").life();
    let height_px =
        life["bounds"]["height"].as_f64().unwrap() * life["view"]["cell_px"].as_f64().unwrap();
    assert!((360.0..720.0).contains(&height_px), "{height_px}");

    let mut bench = Workbench::paused(GLIDER);
    assert_eq!(
        bench.play("a g type:4000 enter").life()["view"]["x"],
        1001.5
    );
    assert_eq!(bench.number("cell_entities"), 5);
}

#[test]
fn a_pinch_zooms_by_its_factor_and_a_trackpad_alike_at_either_scale_factor() {
    use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
    for scale in [1_u8, 2] {
        let mut bench = Workbench::paused(GLIDER);
        bench.play(&format!("scale:{scale} pinch:500,300,0.5"));
        assert_eq!(bench.life()["view"]["cell_px"], 11.0);
        // 150 logical pixels are three notches.
        bench
            .world()
            .write_message(bevy::window::WindowEvent::MouseWheel(MouseWheel {
                unit: MouseScrollUnit::Pixel,
                x: 0.0,
                y: 150.0 * f32::from(scale),
                window: Entity::PLACEHOLDER,
                phase: bevy::input::touch::TouchPhase::Moved,
            }));
        assert_eq!(bench.play("wait:2").life()["view"]["cell_px"], 22.0);
    }
}
