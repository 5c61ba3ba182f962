//! `board.mc`: a macrocell, with a comment that tells how the board was left. The rule's table stands
//! above it, if it needs one.

use std::io;
use std::path::{Path, PathBuf};

use crate::automaton::{Error, Format, RuleFinder, Universe};
use crate::platform::{file_names, files};

/// A macrocell holds a board of any size, with its place, rule and generation.
pub(super) const FILE_NAME: &str = "board.mc";
/// With the format's version. The count of cells follows, and `paused` or `running`.
const MARK: &str = "Thunderhead autosave 1:";

/// A board as the player left it.
#[derive(Clone)]
pub(super) struct Session {
    pub universe: Universe,
    pub is_running: bool,
}

impl Session {
    /// A file that has lost cells is refused. One without the comment comes back running.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut universe = files::open_pattern(path, &RuleFinder::default())?;
        let comments = &mut universe.notes.comments;
        let mark = comments
            .extract_if(.., |line| line.starts_with(MARK))
            .last();
        let mut words = mark
            .iter()
            .flat_map(|mark| mark[MARK.len()..].split_whitespace());
        let count = words.next().and_then(|count| count.parse().ok());
        // A cut can fall just after a node, and an empty board is never kept.
        if universe.extent().is_none() || count.is_some_and(|n: u128| n != universe.population()) {
            let cause = format!("{}: the file is cut short", path.display());
            return Err(io::Error::other(cause).into());
        }
        let is_running = words.all(|word| word != "paused");
        Ok(Self {
            universe,
            is_running,
        })
    }

    fn write(&self, path: &Path) -> Result<(), Error> {
        let mut marked = self.universe.clone();
        let state = if self.is_running { "running" } else { "paused" };
        let mark = format!("{MARK} {} cells, {state}", marked.population());
        marked.notes.comments.retain(|line| !line.starts_with(MARK));
        marked.notes.comments.push(mark);
        let fill = |out: &mut dyn io::Write| {
            marked
                .write_with_rule(Format::Macrocell, out)
                .map_err(io::Error::other)
        };
        files::write(path, fill).map_err(|error| Error::from(error).at(path.display()))
    }

    fn is_like(&self, other: &Self) -> bool {
        let facts = |it: &Self| (it.universe.rule(), it.universe.generation(), it.is_running);
        facts(self) == facts(other) && self.universe.has_same_cells(&other.universe)
    }
}

pub(super) struct AutosaveFile {
    path: PathBuf,
    /// What this run wrote, and the file's revision. With any other, it is another run's.
    written: Option<(Session, Option<files::Revision>)>,
}

impl AutosaveFile {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            written: None,
        }
    }

    /// Writes `session`, or with none removes what this run wrote before.
    pub fn store(&mut self, session: Option<Session>) -> Result<(), Error> {
        let path = &self.path;
        let ours = (self.written.as_ref())
            .filter(|(_, then)| then.is_some() && *then == files::revision(path));
        match (session, &self.written) {
            (None, _) if ours.is_some() => {
                files::remove(path)?;
                self.written = None;
            }
            (None, _) => {}
            (Some(session), Some((written, _))) if session.is_like(written) => {}
            (Some(session), _) => {
                files::make_folder_for(path)?;
                if files::exists(path) && ours.is_none() {
                    file_names::rotate(path)?;
                }
                session.write(path)?;
                self.written = Some((session, files::revision(path)));
            }
        }
        Ok(())
    }
}

#[test]
fn a_board_comes_back_with_its_table_or_with_only_marks() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for text in [
        "x = 1, y = 1, rule = Drift:T9,9\nB!\n@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0202",
        "x = 2, y = 1, rule = LifeHistory\nDF!",
    ] {
        let left = Session {
            universe: text.parse().unwrap(),
            is_running: false,
        };
        left.write(&path).unwrap();
        assert!(Session::read(&path).unwrap().is_like(&left));
    }
}
