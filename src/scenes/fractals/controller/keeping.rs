//! Keeps the player's figures as documents, and brings back what a page showed before a reload.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tiny_skia::Pixmap;

use super::FractalSystems;
use crate::export::figure::{thumbnail, words};
use crate::geometry::fractal::file::{self, Collection};
use crate::geometry::fractal::zoom::SavedZoom;
use crate::geometry::fractal::{Construction, Figure, Fractal, Method};
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{Explorer, OwnFigure, OwnFigures, Presenting, StartFractal};
use crate::shell::documents::{Document, DocumentId, Documents, KeepDocuments, Kind};
use crate::shell::notice::Notice;
use crate::shell::seed::Seed;
use crate::shell::session::{self, Session};

const SESSION_KEY: &str = "fractal";

pub(super) fn plugin(app: &mut App) {
    app.keep_documents::<KeptFigure>()
        .add_systems(Startup, (restore_own_figure, restore_view).chain())
        .add_systems(
            FixedUpdate,
            (
                remember_fractal,
                offer_last_figure.run_if(run_once),
                remember_view.run_if(session::is_stored),
            )
                .chain()
                .in_set(FractalSystems::Keep),
        );
}

/// A figure of the player's, as a document.
#[derive(Clone)]
pub(super) struct KeptFigure(pub Fractal);

impl Document for KeptFigure {
    fn kind() -> Kind {
        Kind {
            scene: SCENE,
            noun: "figure",
            extension: file::EXTENSION,
        }
    }

    fn from_text(text: &str) -> Result<Self> {
        let collection = Collection::parse(text)?;
        ensure!(collection.names().len() == 1, "it holds several figures");
        Ok(Self(collection.design(0)?.into()))
    }

    fn to_text(&self) -> Result<String> {
        let design = self.0.design().context("it has no rule")?;
        Ok(file::to_file(design, self.0.depth))
    }

    fn title(&self) -> String {
        words::title(&self.0).into()
    }

    fn draw_thumbnail(&self, picture: &mut Pixmap) {
        thumbnail::draw(&self.0, picture);
    }
}

/// Records the fractal on screen, so that it survives a switch to another scene or figure.
fn remember_fractal(
    explorer: Single<&Explorer, Changed<Explorer>>,
    documents: Res<Documents<KeptFigure>>,
    mut start: ResMut<StartFractal>,
    mut own_figures: ResMut<OwnFigures>,
) {
    start.0 = explorer.fractal().clone();
    let Some(design) = start.0.design().filter(|_| start.0.figure().is_none()) else {
        return;
    };
    let fractal = start.0.clone();
    // There is no current figure yet if the command line has opened a file.
    let own = own_figures.current.get_or_insert_with(|| OwnFigure {
        id: DocumentId::random(),
        fractal: fractal.clone(),
    });
    if own
        .fractal
        .design()
        .is_some_and(|it| Arc::ptr_eq(it, design))
    {
        own.fractal = fractal.clone();
        documents.show(own.id, KeptFigure(fractal));
    }
}

/// Makes the figure of an earlier run the player's own again, unless they have another by now.
fn offer_last_figure(
    documents: Res<Documents<KeptFigure>>,
    mut own_figures: ResMut<OwnFigures>,
    mut notices: MessageWriter<Notice>,
) {
    if own_figures.current.is_none()
        && let Some(last) = documents.last_used(|_| true)
    {
        own_figures.current = Some(OwnFigure {
            id: last.id,
            fractal: last.content.0,
        });
        notices.write(Notice::news(
            "Your last figure is kept. Choose Mine to see it.",
        ));
    }
}

/// What the explorer shows, apart from the rule of the player's own figure.
#[derive(Serialize, Deserialize)]
struct SavedView {
    /// The figure's name, or `None` for the player's own.
    figure: Option<String>,
    method: String,
    depth: u32,
    /// The roughness of the ridge, or the angle of the tree.
    parameter: Option<f32>,
    seed: u64,
    is_editing: bool,
    is_presenting: bool,
    zoom: SavedZoom,
}

fn parameter_of(fractal: &mut Fractal) -> Option<&mut f32> {
    let (Construction::Ridge { roughness: value }
    | Construction::PythagorasTree {
        angle_degrees: value,
    }) = &mut fractal.construction
    else {
        return None;
    };
    Some(value)
}

fn remember_view(
    explorer: Single<Ref<Explorer>>,
    presenting: Res<Presenting>,
    seed: Res<Seed>,
    session: Res<Session>,
) {
    if explorer.is_changed() || presenting.is_changed() || seed.is_changed() {
        let mut fractal = explorer.fractal().clone();
        let view = SavedView {
            figure: fractal.figure().map(|it| it.name().into()),
            method: fractal.method().name().into(),
            depth: fractal.depth,
            parameter: parameter_of(&mut fractal).copied(),
            seed: seed.0,
            is_editing: explorer.is_editing(),
            is_presenting: presenting.0,
            zoom: explorer.zoom.saved(),
        };
        session.set(SESSION_KEY, view);
    }
}

fn restore_own_figure(documents: Res<Documents<KeptFigure>>, mut own_figures: ResMut<OwnFigures>) {
    if let Some(shown) = documents.before_reload() {
        documents.show(shown.id, shown.content.clone());
        own_figures.current = Some(OwnFigure {
            id: shown.id,
            fractal: shown.content.0,
        });
    }
}

fn restore_view(
    session: Res<Session>,
    own_figures: Res<OwnFigures>,
    explorer: Option<Single<&mut Explorer>>,
    mut start: ResMut<StartFractal>,
    mut presenting: ResMut<Presenting>,
    mut seed: ResMut<Seed>,
) {
    let Some(view) = session.get::<SavedView>(SESSION_KEY) else {
        return;
    };
    let fractal = match &view.figure {
        Some(name) => Figure::named(name).map(Fractal::from),
        None => own_figures.current.as_ref().map(|it| it.fractal.clone()),
    };
    let method = Method::ALL.iter().find(|it| it.name() == view.method);
    let Some(mut fractal) = fractal
        .zip(method)
        .and_then(|(it, &method)| it.built_by(method))
    else {
        return;
    };
    fractal.depth = view.depth.min(fractal.max_depth());
    if let Some((parameter, saved)) = parameter_of(&mut fractal).zip(view.parameter) {
        *parameter = saved;
    }
    (start.0, presenting.0) = (fractal.clone(), view.is_presenting);
    if let Some(mut explorer) = explorer {
        **explorer = Explorer::new(fractal);
        explorer.set_editing(view.is_editing);
        explorer.zoom.restore(view.zoom);
        seed.set_if_neq(Seed(view.seed));
    }
}
