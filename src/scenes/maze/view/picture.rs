//! Hands the cells in view, and the marks on them, to the shader that draws the maze.

use bevy::asset::embedded_asset;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
};
use bevy::shader::{ShaderDefVal, ShaderRef, load_shader_library};
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPlugin};

use super::tiles::{Fades, Tiles};
use crate::geometry::maze::tiling::HEX_ROW;
use crate::geometry::maze::{self, Tiling};
use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::camera::{self, MazeCamera};
use crate::scenes::maze::model::carving::{CarvedMaze, Carving};
use crate::scenes::maze::model::walker::Walker;
use crate::scenes::maze::model::{MazeLayout, Overlays};
use crate::shell::clock::Pause;
use crate::shell::picture::cover;
use crate::shell::ui::panel::FreeArea;
use crate::shell::viewport::Viewport;

/// The share of a cell's width that goes to its wall.
const WALL_SHARE: f32 = 0.26;
/// A mark is hidden by putting it here, beyond the reach of any glow.
const NOWHERE: Vec2 = Vec2::splat(-1e5);

const SHADER: &str = "embedded://thunderhead/scenes/maze/view/maze.wgsl";

pub(in crate::scenes::maze) fn plugin(app: &mut App) {
    embedded_asset!(app, "maze.wgsl");
    load_shader_library!(app, "grids.wgsl");
    app.add_plugins(Material2dPlugin::<MazeMaterial>::default())
        .register_required_components::<Walker, Fades>()
        .add_systems(OnEnter(SCENE), set_up_picture)
        .add_systems(
            PostUpdate,
            redraw
                .run_if(in_state(SCENE))
                .before(bevy::asset::AssetEventSystems),
        );
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Tiling)]
struct MazeMaterial {
    tiling: Tiling,
    #[uniform(0)]
    uniforms: MazeUniforms,
    #[texture(1, sample_type = "u_int")]
    tiles: Handle<Image>,
}

/// The shader's parameters. Places are in cells, counted from the first tile, with y down.
#[derive(ShaderType, Default, Clone)]
struct MazeUniforms {
    window_corner: Vec2,
    maze_corner: Vec2,
    maze_size: Vec2,
    start: Vec2,
    exit: Vec2,
    /// The direction to the exit if it is out of sight, and otherwise zero.
    exit_beyond: Vec2,
    /// The place of the player or, during the carving, of the end of the working path.
    player: Vec2,
    /// The size of a cell, in physical pixels.
    cell_px: f32,
    wall_px: f32,
    // These two are booleans, as 0 or 1.
    carving: f32,
    solved: f32,
    /// The radius of the corners of the dark board that the maze lies on.
    board_radius: f32,
    /// Pads the struct to a multiple of 16 bytes, as WebGL2 requires.
    padding: f32,
}

impl Material2d for MazeMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    /// Each grid has its own shader, since a software renderer pays for branches that are not taken.
    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let tiling = ShaderDefVal::UInt("TILING".into(), key.bind_group_data as u32);
        pipeline.vertex.shader_defs.push(tiling.clone());
        if let Some(fragment) = &mut pipeline.fragment {
            fragment.shader_defs.push(tiling);
        }
        Ok(())
    }
}

impl From<&MazeMaterial> for Tiling {
    fn from(material: &MazeMaterial) -> Self {
        material.tiling
    }
}

fn set_up_picture(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<MazeMaterial>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let tiles = images.add(Tiles::empty(URect::new(0, 0, 1, 1)).to_image());
    let material = materials.add(MazeMaterial {
        tiling: default(),
        uniforms: default(),
        tiles,
    });
    commands.spawn((
        Name::new("Maze picture"),
        cover::window(&mut meshes, material),
        DespawnOnExit(SCENE),
    ));
}

/// Returns the cells in and around the `window`, at least one, and the place of their corner.
fn cells_around(window: Rect, layout: &maze::Layout) -> (URect, Vec2) {
    let size = uvec2(layout.columns(), layout.rows());
    let pitch = match layout.tiling() {
        Tiling::Square => Vec2::ONE,
        Tiling::Hex => vec2(1.0, HEX_ROW),
        Tiling::Round => return (URect::from_corners(UVec2::ZERO, size), Vec2::ZERO),
    };
    let mut first = (window.min / pitch - 2.0).as_uvec2().min(size - 1);
    // The shader assumes that the first row of hexagons is an even one, which is not shifted.
    first.y &= !1;
    let last = (window.max / pitch + 2.0).as_uvec2().clamp(first + 1, size);
    (URect::from_corners(first, last), first.as_vec2() * pitch)
}

fn redraw(
    maze: Single<(
        &MazeLayout,
        &MazeCamera,
        &Walker,
        &Overlays,
        &mut Fades,
        Option<&Carving>,
        Option<&CarvedMaze>,
    )>,
    material: Single<&MeshMaterial2d<MazeMaterial>>,
    free_area: Res<FreeArea>,
    viewport: Res<Viewport>,
    time: Res<Time>,
    pause: Res<Pause>,
    mut materials: ResMut<Assets<MazeMaterial>>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let (layout, camera, walker, overlays, mut fades, carving, carved) = maze.into_inner();
    let in_cells = |world: Rect| {
        Rect::from_corners(
            camera.place_at(free_area.0, world.min),
            camera.place_at(free_area.0, world.max),
        )
    };
    let window = in_cells(viewport.visible());
    let (area, origin) = cells_around(window, layout);
    let mut tiles = Tiles::empty(area);
    let middle_of = |cell| layout.tiling().centre(cell);

    let (mut exit, mut exit_beyond, mut player) = (NOWHERE, Vec2::ZERO, NOWHERE);
    if let Some(Carving { carver, .. }) = carving {
        let path = carver.working_path();
        let seconds = if pause.is_on() {
            0.0
        } else {
            time.delta_secs()
        };
        tiles.show_carving(layout, carver, &path, &mut fades, seconds);
        player = middle_of(*path.last().unwrap_or(&layout.start()));
    } else if let Some(carved) = carved {
        tiles.show_finished(carved, walker, overlays);
        // An exit that is out of sight is drawn at the edge of the free area, to show the direction.
        let room = in_cells(camera::room(free_area.0));
        let true_exit = middle_of(carved.maze.exit());
        exit = true_exit.clamp(room.min, room.max);
        exit_beyond = (true_exit - exit).normalize_or_zero();
        player = camera.player();
    }

    let mut material = materials
        .get_mut(*material)
        .ok_or("the maze has a material")?;
    let cell_px = camera.cell_px() * viewport.scale_factor();
    // Walls are crisp when their edges fall between pixels.
    let wall_px = (WALL_SHARE * cell_px).round().max(1.0);
    let window_corner = (((window.min - origin) * cell_px).round() + wall_px % 2.0 / 2.0) / cell_px;
    let (min, max) = layout.bounds();
    // The board has rounded corners, or is a disc.
    let (rim, board_radius) = match layout.tiling() {
        Tiling::Round if !layout.is_masked() => (0.0, max.x),
        Tiling::Square if !layout.is_masked() => (0.0, 0.25),
        _ => (0.15, 0.6),
    };
    material.uniforms = MazeUniforms {
        window_corner,
        maze_corner: min - rim - origin,
        maze_size: max - min + 2.0 * rim,
        start: middle_of(layout.start()) - origin,
        exit: exit - origin,
        exit_beyond,
        player: player - origin,
        cell_px,
        wall_px,
        carving: carving.is_some().into(),
        solved: walker.has_solved().into(),
        board_radius,
        padding: 0.0,
    };
    material.tiling = layout.tiling();
    Ok(images.insert(&material.tiles, tiles.to_image())?)
}
