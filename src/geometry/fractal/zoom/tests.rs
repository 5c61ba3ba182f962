//! Follows the zoom to 10¹⁰⁰ and back.

use super::visible::{Role, VisiblePiece};
use super::*;

const FIGURES: [SelfSimilar; 3] = [
    SelfSimilar::Sierpinski,
    SelfSimilar::Snowflake,
    SelfSimilar::KochCurve,
];
const HOME: DVec2 = DVec2::new(0.5, 0.3);
const SCREEN_PX: DVec2 = DVec2::new(160.0, 120.0);
const TO_PIXELS: Placement = Placement {
    scale: 100.0,
    offset: DVec2::new(80.0, 60.0),
};
const TO_A_GOOGOL: f64 = 100.0 * NOTCHES_PER_DECADE;

fn visible(zoom: &mut Zoom, depth: u32, role: Role) -> Vec<VisiblePiece> {
    zoom.glide(1.0);
    let mut pieces = Vec::new();
    zoom.for_each_visible(TO_PIXELS, SCREEN_PX, depth, |seen| {
        pieces.extend((seen.role == role).then_some(seen));
    });
    pieces
}

/// Checks that each piece, once moved, is among those seen afterward, if it is still on screen.
fn assert_moved(
    before: &[VisiblePiece],
    after: &[VisiblePiece],
    moved: impl Fn(DVec2) -> DVec2,
) -> usize {
    let starts = before.iter().map(|piece| moved(piece.start));
    starts
        .filter(|&start| start == start.clamp(DVec2::ZERO, SCREEN_PX))
        .inspect(|&start| assert!(after.iter().any(|piece| piece.start.distance(start) < 1e-6)))
        .count()
}

#[test]
fn each_notch_down_to_a_googol_shows_the_same_pieces_magnified() {
    for figure in FIGURES {
        let mut zoom = Zoom::new(Some(figure), HOME);
        for notch in 0..TO_A_GOOGOL as u32 {
            let depth = zoom.levels_deep() as u32 + 3;
            let before = visible(&mut zoom, depth, Role::Last);
            zoom.turn_wheel(1.0, DVec2::new(0.1, -0.05));
            let pivot = TO_PIXELS.place(zoom.steps_in.last().unwrap().0);
            let after = visible(&mut zoom, depth, Role::Last);
            let kept = assert_moved(&before, &after, |start| {
                pivot + (start - pivot) * magnification(1.0)
            });
            assert!(kept > 0, "{figure:?} is out of sight at notch {notch}");
        }
        assert_eq!(zoom.log10(), 100.0);
    }
}

#[test]
fn detail_goes_down_to_a_pixel_at_any_zoom_and_no_further() {
    for figure in FIGURES {
        let mut zoom = Zoom::new(Some(figure), HOME);
        for _ in 0..=10 {
            let specks = visible(&mut zoom, u32::MAX, Role::Speck);
            assert!((50..SCREEN_PX.element_product() as usize).contains(&specks.len()));
            assert!(
                specks
                    .iter()
                    .all(|speck| (1.0..3.0).contains(&speck.length))
            );
            zoom.turn_wheel(TO_A_GOOGOL / 10.0, DVec2::ZERO);
        }
    }
}

#[test]
fn a_long_drag_at_a_googol_moves_the_figure_without_a_jump() {
    for figure in FIGURES {
        let mut zoom = Zoom::new(Some(figure), HOME);
        zoom.turn_wheel(TO_A_GOOGOL, DVec2::ZERO);
        let depth = zoom.levels_deep() as u32 + 3;
        let before = visible(&mut zoom, depth, Role::Last);
        // Far enough to carry into many digits.
        let (away, aside) = (DVec2::new(70_000.0, -30_000.0), DVec2::new(0.125, 0.0));
        zoom.drag(away);
        zoom.drag(aside - away);
        let after = visible(&mut zoom, depth, Role::Last);
        assert!(assert_moved(&before, &after, |start| start + aside * TO_PIXELS.scale) > 0);
    }
}

#[test]
fn zooming_out_comes_back_to_the_same_place_wherever_the_pointer_is() {
    for figure in FIGURES {
        let mut zoom = Zoom::new(Some(figure), HOME);
        zoom.drag(DVec2::new(0.1, 0.2));
        let before = zoom.shown_placement();
        for turn in 0..100 {
            zoom.turn_wheel(10.25, DVec2::from_angle(f64::from(turn)) * 0.4);
        }
        zoom.turn_wheel(-1025.0, DVec2::new(-0.5, 0.1));
        zoom.glide(1.0);
        let after = zoom.shown_placement();
        assert_eq!(after.scale, 1.0);
        assert!(after.offset.distance(before.offset) < 1e-12, "{figure:?}");
    }
}

#[test]
fn zooming_into_empty_space_brings_the_figure_under_the_pointer() {
    for figure in FIGURES {
        let mut zoom = Zoom::new(Some(figure), HOME);
        let pointer = DVec2::new(-0.7, 0.5);
        zoom.turn_wheel(40.0, pointer);
        let specks = visible(&mut zoom, u32::MAX, Role::Speck);
        let pointer_px = TO_PIXELS.place(pointer);
        assert!(
            specks
                .iter()
                .any(|speck| speck.start.distance(pointer_px) < 3.0)
        );
    }
}

#[test]
fn the_snowflake_is_filled_on_the_inner_side_of_its_edge_at_a_googol() {
    let mut zoom = Zoom::new(Some(SelfSimilar::Snowflake), HOME);
    for _ in 0..20 {
        zoom.turn_wheel(TO_A_GOOGOL / 20.0, DVec2::new(0.2, 0.1));
        let depth = zoom.levels_deep() as u32 + 2;
        let mut triangles = visible(&mut zoom, depth, Role::Solid);
        triangles.extend(
            visible(&mut zoom, depth, Role::Split)
                .iter()
                .map(|side| VisiblePiece {
                    start: side.start + side.side / 3.0,
                    side: side.side / 3.0,
                    ..*side
                }),
        );
        let covering = |point: DVec2| {
            let holds = |triangle: &&VisiblePiece| {
                let [a, b, c] = triangle.corners();
                ([(a, b), (b, c), (c, a)].iter()).all(|&(p, q)| (q - p).perp_dot(point - p) > 0.0)
            };
            triangles.iter().filter(holds).count()
        };
        for edge in visible(&mut zoom, depth, Role::Last) {
            let (middle, outward) = (edge.start + edge.side / 2.0, edge.side.perp() / 100.0);
            if middle == middle.clamp(DVec2::ZERO, SCREEN_PX) {
                assert_eq!(
                    (covering(middle - outward), covering(middle + outward)),
                    (1, 0)
                );
            }
        }
    }
}
