//! Applies the editor's changes to the player's own figure.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::*;

use super::FractalSystems;
use crate::geometry::fractal::design::cells::Cells;
use crate::geometry::fractal::design::generator::{Base, Generator, MAX_SEGMENTS};
use crate::geometry::fractal::design::{Collection, Design, Rule, UNNAMED};
use crate::geometry::fractal::exhibit::{Exhibit, Figure};
use crate::scenes::fractals::model::{
    Editor, Explorer, Grip, Handle, Mode, Snap, Stage, Workshop, handle_at,
};
use crate::shell::input::pointer::{Drag, DragPhase};
use crate::shell::input::touch::UsesTouch;
use crate::shell::notice::Notice;

/// How near a handle is taken, by the mouse and by a finger, in logical pixels.
const REACH_PX: [f64; 2] = [12.0, 22.0];
const SNAP_PX: f64 = 8.0;
/// A fast stroke over cells is followed in so many steps.
const STROKE_STEPS: u32 = 40;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Editor>()
        .add_message::<Edit>()
        .add_systems(FixedUpdate, edit.in_set(FractalSystems::Make));
}

#[derive(Message, Clone)]
pub(in crate::scenes::fractals) enum Edit {
    /// Opens or closes the editor.
    Toggle,
    Mode(Mode),
    Base(Base),
    CellsAcross(usize),
    Snap(Snap),
    Drag(Drag),
    /// At this point of the world.
    RightClick(Vec2),
    /// These four act on the selected segment.
    AddPoint,
    RemovePoint,
    Flip,
    Turn,
    /// The whole text of the rules, and whether this is the first key since the field was entered.
    Type {
        text: String,
        is_first: bool,
    },
    Undo,
    Redo,
}

/// All that a change of the player's figure touches.
#[derive(SystemParam)]
pub(super) struct Bench<'w, 's> {
    pub explorer: Single<'w, 's, &'static mut Explorer>,
    pub workshop: ResMut<'w, Workshop>,
    editor: ResMut<'w, Editor>,
    stage: Res<'w, Stage>,
    uses_touch: Res<'w, UsesTouch>,
    pub notices: MessageWriter<'w, Notice>,
}

fn edit(mut requests: MessageReader<Edit>, mut bench: Bench) {
    for request in requests.read() {
        match request {
            Edit::Drag(drag) => bench.drag(*drag),
            Edit::Type { text, is_first } => bench.type_rules(text, *is_first),
            other => {
                bench.editor.has_changed = false;
                bench.act(other);
                bench.editor.has_changed = false;
            }
        }
    }
}

impl Bench<'_, '_> {
    fn act(&mut self, request: &Edit) {
        let selected = self.editor.selected;
        match (request, self.rule()) {
            (Edit::Toggle, _) => self.toggle(),
            (&Edit::Mode(mode), _) => {
                let is_in_mode = |it: &&Exhibit| it.rule().map(Mode::of) == Some(mode);
                let last = self.workshop.history().find(is_in_mode).cloned();
                let first = || Design::new(UNNAMED, mode.first_rule()).map(Exhibit::from);
                last.or_else(first)
                    .into_iter()
                    .for_each(|it| self.adopt(it));
            }
            (&Edit::Snap(snap), _) => self.editor.snap = snap,
            (Edit::Undo, _) => self
                .workshop
                .undo()
                .into_iter()
                .for_each(|it| self.show(it)),
            (Edit::Redo, _) => self
                .workshop
                .redo()
                .into_iter()
                .for_each(|it| self.show(it)),
            (&Edit::Base(base), Some(Rule::Cells(cells))) if base != cells.base => {
                let across = if base == Base::Triangle { 2 } else { 3 };
                self.change(Rule::Cells(Cells::usual(base, across)));
            }
            (&Edit::CellsAcross(across), Some(Rule::Cells(cells))) if across != cells.across => {
                self.change(Rule::Cells(Cells::usual(cells.base, across)));
            }
            (&Edit::RightClick(at), Some(Rule::Generator(generator))) => {
                match self.handle(&generator, at) {
                    Some(Handle::Point(place)) => {
                        self.reshape(generator, place, &Edit::RemovePoint)
                    }
                    Some(Handle::Middle(place) | Handle::Segment(place)) => {
                        self.reshape(generator, place, &Edit::Turn);
                    }
                    None => {}
                }
            }
            (_, Some(Rule::Generator(generator))) => self.reshape(generator, selected, request),
            _ => {}
        }
    }

    fn rule(&self) -> Option<Rule> {
        self.explorer.exhibit().rule().cloned()
    }

    /// It opens on the figure on show if that is data, and else on the player's own or Koch's bump.
    fn toggle(&mut self) {
        if self.explorer.is_editing() {
            (self.editor.typed, self.editor.fault) = (None, None);
            return self.explorer.set_editing(false);
        }
        let now = self.explorer.exhibit().clone();
        let koch = |base| Design::new(UNNAMED, Rule::Generator(Generator::koch(base)));
        let first = match (now.figure, self.workshop.own.clone()) {
            _ if now.design.is_some() => Some(Exhibit {
                figure: Figure::Own,
                ..now
            }),
            (Figure::Koch, _) => koch(Base::Triangle).map(Exhibit::from),
            (Figure::KochCurve, _) | (_, None) => koch(Base::Line).map(Exhibit::from),
            (_, own) => own,
        };
        first.into_iter().for_each(|it| self.adopt(it));
        self.explorer.set_editing(true);
    }

    fn reshape(&mut self, mut generator: Generator, place: usize, request: &Edit) {
        let count = generator.segments.len();
        let place = place.min(count - 1);
        self.editor.selected = place;
        match *request {
            Edit::Base(base) => generator.base = base,
            Edit::Flip => generator.segments[place].is_flipped ^= true,
            Edit::Turn => generator.segments[place].is_turned ^= true,
            Edit::AddPoint if count == MAX_SEGMENTS => {
                return self.refuse(format!(
                    "A generator may have up to {MAX_SEGMENTS} segments."
                ));
            }
            Edit::AddPoint => {
                let (start, mut half) = (generator.points().nth(place), generator.segments[place]);
                half.end = half.end.midpoint(start.unwrap_or_default());
                generator.segments.insert(place, half);
            }
            Edit::RemovePoint if count == 2 => {
                return self.refuse("A generator needs two segments or more.".into());
            }
            // The line's own end stays.
            Edit::RemovePoint => _ = generator.segments.remove(place.min(count - 2)),
            _ => return,
        }
        self.change(Rule::Generator(generator));
    }

    fn refuse(&mut self, reason: String) {
        self.notices.write(Notice::news(reason));
    }

    /// The point of the figure's plane at a point of the world, and the length of a pixel there.
    fn in_plane(&self, world: Vec2) -> (DVec2, f64) {
        let to_world = self.explorer.to_world(self.stage.0);
        (to_world.source_of(world.as_dvec2()), to_world.scale.recip())
    }

    fn handle(&self, generator: &Generator, world: Vec2) -> Option<Handle> {
        let (at, pixel) = self.in_plane(world);
        handle_at(
            generator,
            at,
            REACH_PX[usize::from(self.uses_touch.0)] * pixel,
        )
    }

    fn drag(&mut self, drag: Drag) {
        let ((from, _), (to, pixel)) =
            (self.in_plane(drag.from.world), self.in_plane(drag.to.world));
        if drag.phase == DragPhase::Start {
            self.editor.has_changed = false;
            self.editor.grip = self.take_hold(drag.to.world);
        }
        match (self.editor.grip, self.rule()) {
            (Some(Grip::Point(place, offset)), Some(Rule::Generator(mut generator)))
                if from != to && place + 1 < generator.segments.len() =>
            {
                generator.segments[place].end =
                    self.editor.snap.settle(to + offset, SNAP_PX * pixel);
                self.change(Rule::Generator(generator));
            }
            (Some(Grip::Brush { keeps }), Some(Rule::Cells(mut cells))) => {
                for step in 0..=STROKE_STEPS {
                    if let Some(cell) =
                        cells.at(from.lerp(to, f64::from(step) / f64::from(STROKE_STEPS)))
                    {
                        cells.kept[cell] = keeps;
                    }
                }
                self.change(Rule::Cells(cells));
            }
            (Some(Grip::View), _) => {
                let scale = self.explorer.fit(self.stage.0).scale;
                (self.explorer.zoom).drag((drag.to.world - drag.from.world).as_dvec2() / scale);
            }
            _ => {}
        }
        if drag.phase == DragPhase::End {
            (self.editor.grip, self.editor.has_changed) = (None, false);
        }
    }

    /// A press on a plus sign adds a point, and one elsewhere on a segment flips it.
    fn take_hold(&mut self, world: Vec2) -> Option<Grip> {
        let (at, _) = self.in_plane(world);
        let generator = match self.rule()? {
            Rule::Generator(generator) => generator,
            Rule::Cells(cells) => {
                let keeps = cells.at(at).map(|cell| !cells.kept[cell]);
                return Some(keeps.map_or(Grip::View, |keeps| Grip::Brush { keeps }));
            }
            _ => return Some(Grip::View),
        };
        match self.handle(&generator, world) {
            Some(Handle::Point(place)) => {
                self.editor.selected = place;
                Some(Grip::Point(place, generator.segments[place].end - at))
            }
            Some(Handle::Middle(place)) => {
                self.reshape(generator, place, &Edit::AddPoint);
                (self.editor.has_changed).then_some(Grip::Point(place, DVec2::ZERO))
            }
            Some(Handle::Segment(place)) => {
                self.reshape(generator, place, &Edit::Flip);
                None
            }
            None => Some(Grip::View),
        }
    }

    /// While the text has a fault, the last figure that had none stays on show.
    fn type_rules(&mut self, text: &str, is_first: bool) {
        self.editor.has_changed &= !is_first;
        let design = Collection::parse(text).and_then(|typed| typed.design(0));
        let fault = design.as_ref().err().map(ToString::to_string);
        design
            .into_iter()
            .for_each(|it| self.change(it.rule().clone()));
        (self.editor.typed, self.editor.fault) = (Some(text.into()), fault);
    }

    /// The depth follows what suits the rule, unless the player has chosen another.
    fn change(&mut self, rule: Rule) {
        let now = self.explorer.exhibit().clone();
        let is_borrowed = !now.credit().is_empty();
        let name = if is_borrowed { UNNAMED } else { now.title() };
        let Some(design) = Design::new(name, rule).filter(|it| Some(it.rule()) != now.rule())
        else {
            return;
        };
        let mut next = Exhibit::from(design);
        if next.methods().contains(&now.method) {
            next.method = now.method;
            if now.depth != now.design.as_ref().map_or(0, |it| it.depth) {
                next.depth = now.depth.min(next.max_depth());
            }
        }
        let goes_on = std::mem::replace(&mut self.editor.has_changed, true);
        self.workshop.change(next.clone(), goes_on);
        self.show(next);
    }

    /// Makes another figure the player's own, as a step that undo takes back.
    pub fn adopt(&mut self, exhibit: Exhibit) {
        self.workshop.change(exhibit.clone(), false);
        self.show(exhibit);
    }

    fn show(&mut self, exhibit: Exhibit) {
        (self.editor.typed, self.editor.fault) = (None, None);
        self.explorer.show_edited(exhibit);
    }
}
