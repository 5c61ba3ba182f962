//! What the compiler does not check: the order of imports, and what shaders may assume.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// A module may import only those in later rows.
const ORDER: [&[&str]; 9] = [
    &["cli"],
    &["app"],
    &["scenes"],
    &["automation"],
    &["shell"],
    &["platform"],
    &["export"],
    &["automaton", "geometry"],
    &["support", "seeded_cases"],
];
/// A part of `automaton` may import only those after it.
const AUTOMATON_FLOORS: [&str; 9] = [
    "library", "soups", "identify", "census", "format", "universe", "engine", "quadtree", "rule",
];

type Module = Vec<String>;

/// Each file under `src` with this extension, and its text without the comments.
fn sources(extension: &str) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = crate::pattern_golly::files_under(root.clone()).into_iter();
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.lines().map(|line| line.split("//").next().unwrap());
        let code = Vec::from_iter(code).join("\n");
        (path.strip_prefix(&root).unwrap().to_owned(), code)
    };
    let wanted = files.filter(|path| path.extension().is_some_and(|it| it == extension));
    wanted.map(read).collect()
}

/// The paths that `text` starts with, where `a::{b, c::d}` is two. Also gives the rest.
fn paths_at(mut text: &str, mut path: Module) -> (Vec<Module>, &str) {
    loop {
        if let Some(mut inside) = text.strip_prefix('{') {
            let mut paths = Vec::new();
            while !inside.starts_with('}') {
                let (more, rest) = paths_at(inside.trim_start(), path.clone());
                paths.extend(more);
                inside =
                    rest[rest.find([',', '}']).unwrap()..].trim_start_matches([',', ' ', '\n']);
            }
            return (paths, &inside[1..]);
        }
        let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        match &text[..text.len() - rest.len()] {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            name => path.push(name.into()),
        }
        match rest.strip_prefix("::") {
            Some(more) => text = more,
            None => return (vec![path], rest),
        }
    }
}

/// Who imports what, outside the tests.
fn imports() -> Vec<(Module, Module)> {
    let mut imports = Vec::new();
    for (file, text) in sources("rs") {
        let names = file.with_extension("");
        let names = names.iter().map(|name| name.to_string_lossy().into_owned());
        let module = Vec::from_iter(names.filter(|name| name != "mod"));
        if module.iter().any(|name| name.ends_with("tests"))
            || ["main", "bin"].contains(&module[0].as_str())
        {
            continue;
        }
        let mut rest = text.split("mod tests {").next().unwrap();
        while let Some(at) = ["crate::", "super::"]
            .iter()
            .filter_map(|root| rest.find(root))
            .min()
        {
            let (paths, after) = paths_at(&rest[at..], module.clone());
            // `pub(in crate::…)` imports nothing, and `scenes::start` is for the tests.
            let is_import = !rest[..at].ends_with("(in ");
            let paths = paths
                .into_iter()
                .filter(|path| is_import && !path.contains(&"test_player".into()));
            imports.extend(paths.map(|path| (module.clone(), path)));
            rest = after;
        }
    }
    assert!(imports.len() > 1000);
    imports
}

#[test]
fn imports_go_one_way() {
    let rank = |module: &Module| {
        let row = ORDER
            .iter()
            .position(|row| row.contains(&module[0].as_str()));
        row.unwrap_or_else(|| panic!("{module:?} has no place in the order"))
    };
    for (from, to) in imports() {
        assert!(
            from[0] == to[0] || rank(&from) < rank(&to),
            "{from:?} imports {to:?}"
        );
        if from[0] == "scenes" && to[0] == "automation" {
            assert_eq!(to[1], "report", "{from:?} imports {to:?}");
        }
    }
}

#[test]
fn automaton_is_built_in_floors() {
    let floor = |module: &Module| {
        let part = module.get(1).filter(|_| module[0] == "automaton")?;
        AUTOMATON_FLOORS.iter().position(|floor| floor == part)
    };
    let pairs = imports()
        .into_iter()
        .filter_map(|(from, to)| Some((floor(&from)?, floor(&to)?, from, to)));
    let pairs = Vec::from_iter(pairs);
    assert!(pairs.len() > 100);
    for (upper, lower, from, to) in pairs {
        assert!(upper <= lower, "{from:?} imports {to:?}");
    }
}

#[test]
fn a_model_knows_no_controller_view_or_interface_and_a_controller_no_view() {
    let has = |module: &Module, name: &str| module.iter().any(|part| part == name);
    for (from, to) in imports()
        .into_iter()
        .filter(|(from, _)| from[0] == "scenes")
    {
        let is_interface = to.starts_with(&["shell".into(), "ui".into()]);
        let is_wrong = (has(&from, "model")
            && (has(&to, "controller") || has(&to, "view") || is_interface))
            || (has(&from, "controller") && has(&to, "view"));
        assert!(!is_wrong, "{from:?} imports {to:?}");
    }
}

#[test]
fn no_scene_knows_another_but_the_storm_borrows_the_life_board() {
    for (from, to) in imports() {
        if let ([a, importer, ..], [b, imported, ..]) = (&from[..], &to[..])
            && (a.as_str(), b.as_str()) == ("scenes", "scenes")
        {
            let is_borrowed = importer == "storm" && imported == "life";
            assert!(
                importer == imported || is_borrowed,
                "{from:?} imports {to:?}"
            );
        }
    }
}

#[test]
fn no_two_modules_of_a_folder_import_each_other_by_any_way() {
    let mut graph = BTreeMap::<Module, BTreeSet<Module>>::new();
    for (from, to) in imports() {
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        if shared < from.len().min(to.len()) {
            let sibling = |module: &Module| module[..=shared].to_vec();
            graph
                .entry(sibling(&from))
                .or_default()
                .insert(sibling(&to));
        }
    }
    // What imports nothing that is left cannot be in a circle.
    while let Some(leaf) = graph
        .iter()
        .find(|(_, to)| !to.iter().any(|to| graph.contains_key(to)))
    {
        graph.remove(&leaf.0.clone());
    }
    assert!(
        graph.is_empty(),
        "there is a circle among {:?}",
        graph.keys()
    );
}

/// Some GPUs give nonsense for it, and the one that the tests run on does not.
#[test]
fn no_smoothstep_has_its_edges_reversed() {
    let mut checked = 0;
    for (file, text) in sources("wgsl") {
        let value = |word: &str| {
            let constant = text.split(&format!("const {}", word.trim())).nth(1);
            let constant = constant.and_then(|rest| rest.split(['=', ';']).nth(1));
            let number = |text: &str| text.trim().parse::<f32>().ok();
            number(word).or_else(|| number(constant?))
        };
        for call in text.split("smoothstep(").skip(1) {
            let mut edges = call.split(',').map(value);
            if let (Some(Some(low)), Some(Some(high))) = (edges.next(), edges.next()) {
                assert!(low < high, "{}: smoothstep({low}, {high})", file.display());
                checked += 1;
            }
        }
    }
    assert!(checked > 20);
}

/// The translation to WebGL2's GLSL drops these attributes, which leaves the struct too short.
#[test]
fn no_shader_pads_a_struct_by_an_attribute() {
    for (file, text) in sources("wgsl") {
        let has_attribute = text.contains("@size(") || text.contains("@align(");
        assert!(!has_attribute, "{}: add fields instead", file.display());
    }
}
