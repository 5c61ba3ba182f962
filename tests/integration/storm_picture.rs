//! What the storm's frames show.

use image::{Rgb, RgbImage};
use serde_json::Value;

use crate::program::frame;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// At the default size, a world unit is a pixel.
fn at(picture: &RgbImage, x: f64, y: f64) -> Rgb<u8> {
    *picture.get_pixel(x as u32, (720.0 - y) as u32)
}

fn is_yellow(Rgb([red, green, blue]): Rgb<u8>) -> bool {
    red > 230 && green > 200 && blue < 120
}

fn is_green(Rgb([red, green, blue]): Rgb<u8>) -> bool {
    green > red.saturating_add(25) && green > blue.saturating_add(25)
}

#[test]
fn a_cloud_covers_a_bolt_a_bolt_a_tree_and_a_tree_the_mountain() {
    let plant = "right-click:400,400 right-click:410,400";
    let (bare, _) = frame("--classic --trees 0", "wait:6");
    let (planted, report) = frame("--classic --trees 0", &format!("{plant} wait:2"));
    let tree = &report["storm"]["trees"][0];
    let click = format!("click:{},{}", tree["x"], 700.0 - number(&tree["y"]));
    let (struck, report) = frame("--classic --trees 0", &format!("{plant} {click}"));

    let channel = report["storm"]["last_bolt"]["channel"].as_array().unwrap();
    let along = |picture, index: usize| {
        at(
            picture,
            number(&channel[index][0]),
            number(&channel[index][1]),
        )
    };
    assert!(
        (0..channel.len()).any(|index| is_yellow(along(&struck, index))),
        "the bolt is drawn"
    );
    assert_eq!(
        along(&struck, 1),
        along(&planted, 1),
        "the cloud hides its top"
    );

    let both = |under: &RgbImage,
                was: &dyn Fn(Rgb<u8>) -> bool,
                over: &RgbImage,
                is: fn(Rgb<u8>) -> bool| {
        under
            .pixels()
            .zip(over.pixels())
            .filter(|(before, after)| was(**before) && is(**after))
            .count()
    };
    assert!(
        both(&planted, &is_green, &struck, is_yellow) > 3,
        "the bolt covers the tree"
    );
    let mountain = at(&bare, 640.0, 20.0);
    assert!(
        both(&bare, &|pixel| pixel == mountain, &planted, is_green) > 20,
        "the tree covers the mountain"
    );
}

#[test]
fn a_bolt_shows_at_once_and_lights_the_clouds_at_both_qualities() {
    for quality in ["low", "high"] {
        let arguments = format!("--quality {quality} --size 320x180 --strength 0 --rain 0");
        let brightness = |script, rows: std::ops::Range<u32>| {
            let picture = frame(&arguments, script).0;
            let band = picture
                .enumerate_pixels()
                .filter(|(x, y, _)| rows.contains(y) && (100..220).contains(x));
            band.map(|(.., pixel)| u32::from(pixel[2])).sum::<u32>()
        };
        let (clouds, air) = (20..45, 50..75);
        assert!(
            brightness("click:160,140 wait:6", clouds.clone())
                > brightness("wait:8", clouds) * 3 / 2
        );
        if quality == "low" {
            assert!(brightness("click:160,140", air.clone()) > brightness("wait:2", air));
        }
    }
}

#[test]
fn a_sliver_of_a_window_keeps_running() {
    let script = "resize:0x0 m tab h resize:1x700 escape resize:900x2 escape resize:160x90";
    let (picture, _) = frame("--quality high --draw --size 160x90", script);
    assert_eq!(picture.dimensions(), (160, 90));
}
