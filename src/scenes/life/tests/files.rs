//! Opening, saving and pasting patterns.

use std::fs;

use super::*;

#[test]
fn a_saved_board_opens_with_its_place_and_generation() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().join("flight").display().to_string();
    let mut bench = Workbench::paused(GLIDER);
    bench.play(&format!(
        "n*4 ctrl+s type:{name} enter n*4 ctrl+s type:{name}.mc enter"
    ));
    assert_eq!(
        bench.play(&format!("drop:{name}.rle")).cells(),
        glider_at(1, 1)
    );
    assert_eq!(
        bench.play(&format!("ctrl+o type:{name}.mc enter")).cells(),
        glider_at(2, 2)
    );
    assert_eq!(bench.number("generation"), 8);
}

#[test]
fn saving_replaces_no_file_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("precious.rle");
    fs::write(&path, "precious").unwrap();
    for typed in [path.clone(), path.with_extension("")] {
        Workbench::paused(GLIDER).play(&format!("ctrl+s type:{} enter wait:9", typed.display()));
        assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    }
}

#[test]
fn a_bad_file_or_paste_shows_its_message_and_leaves_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.rle");
    fs::write(&path, "x = 1, y = 1, rule = Codd\no!").unwrap();
    for step in ["drop", "paste"] {
        let mut bench = Workbench::paused(GLIDER);
        assert_eq!(
            bench
                .play(&format!("{step}:{} enter", path.display()))
                .cells(),
            glider_at(0, 0)
        );
        assert!(bench.notices().contains("Codd"));
    }
}

#[test]
fn paste_takes_other_formats_and_an_empty_board_takes_the_rule() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("copied");
    for (text, rule) in [
        ("!Glider\r\n.O\r\n..O\r\nOOO\r\n", "B3/S23"),
        ("  x = 3, y = 3, rule = b36/s23\n  bo$2bo$3o!", "B36/S23"),
    ] {
        fs::write(&path, text).unwrap();
        let mut bench = Workbench::paused(GLIDER);
        assert_eq!(
            bench
                .play(&format!("c paste:{}", path.display()))
                .click((4, 4))
                .cells(),
            glider_at(3, 3)
        );
        assert_eq!(bench.life()["rule"], rule);
    }
}

#[test]
fn a_paste_keeps_its_rule_and_says_that_a_second_pattern_was_left_out() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(
        &file,
        "Try this: x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n\n2o$2o!",
    )
    .unwrap();
    let mut bench = Workbench::paused(GLIDER);
    bench.play(&format!("c paste:{} enter", file.path().display()));
    assert_eq!(bench.life()["rule"], "B36/S23");
    assert!(bench.notices().contains("more than one pattern"));
}

/// This test needs a font with Japanese letters, which `scripts/test` installs.
#[cfg(target_os = "linux")]
#[test]
fn a_japanese_file_name_is_shown_in_a_system_font() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("銃.rle");
    fs::write(&path, GLIDER).unwrap();
    let mut bench = Workbench::paused(GLIDER);
    let mut can_show_it_after = |script: &str| {
        let egui = bench
            .play(script)
            .world()
            .resource::<crate::shell::ui::Egui>();
        egui.fonts_mut(|fonts| fonts.has_glyph(&default(), '銃'))
    };
    assert!(!can_show_it_after("resize:1280x1000 wait:4"));
    assert!(can_show_it_after(&format!(
        "drop:{} wait:6",
        path.display()
    )));
}

/// Opens `text` as a file, plays `keys`, and saves over that file. Returns what it then holds.
fn saved_over(name: &str, text: &str, keys: &str) -> (Workbench, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    let (mut bench, shown) = (Workbench::paused(GLIDER), path.display());
    bench.play(&format!(
        "drop:{shown} {keys} ctrl+s type:{shown} enter wait:3"
    ));
    bench.click_on("Overwrite");
    bench.play("wait:3");
    (bench, fs::read_to_string(path).unwrap())
}

#[test]
fn saving_over_a_file_keeps_its_rule_table_and_comments_even_after_a_new_name() {
    let table = "@RULE Drift\nCells drift east.\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0202\n2000";
    let text = format!("#C A note\nx = 1, y = 1, rule = Drift\nB!\n{table}\n");
    let (_, saved) = saved_over("dot.rle", &text, "n ctrl+e wait:3 ctrl+a type:Mine enter");
    for part in ["#N Mine", "#C A note", table] {
        assert!(saved.contains(part), "{saved}");
    }
    let (_, saved) = saved_over("old.lif", "#Life 1.05\n#D A note\n#P 0 0\n***\n", "n");
    assert!(
        saved.contains("A note") && !saved.contains("***"),
        "{saved}"
    );
}

#[test]
fn a_file_that_was_not_read_whole_is_not_replaced() {
    for text in [
        "x = 3, y = 1\n3o!\n\nx = 2, y = 2\n2o$2o!\n",
        "x = 3, y = 1, rule = LifeSuper\nAGI!\n",
    ] {
        let (mut bench, saved) = saved_over("precious.rle", text, "n");
        assert_eq!(saved, text);
        assert!(bench.notices().contains("another name"));
    }
}
