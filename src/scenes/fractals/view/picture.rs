//! Puts the canvas on screen, and paints it anew only when something has changed.

use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};

use super::canvas::{Canvas, GLOW_PX, Paint};
use super::painter::Painter;
use super::{design, koch, ridge_and_tree, sierpinski};
use crate::geometry::fractal::Construction;
use crate::geometry::fractal::zoom::Placement;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{Explorer, FigureArea, Presenting};
use crate::shell::picture::cover::{self, is_drawn};
use crate::shell::picture::texture;
use crate::shell::seed::Seed;
use crate::shell::viewport::Viewport;

const SHADER: &str = "embedded://thunderhead/scenes/fractals/view/fractal.wgsl";

pub(in crate::scenes::fractals) fn plugin(app: &mut App) {
    embedded_asset!(app, "fractal.wgsl");
    app.add_plugins(Material2dPlugin::<FractalMaterial>::default())
        .add_systems(OnEnter(SCENE), set_up_canvas)
        .add_systems(
            PostUpdate,
            (paint, upload)
                .chain()
                .run_if(
                    in_state(SCENE)
                        .and_then(is_drawn)
                        .and_then(view_has_changed),
                )
                .before(bevy::asset::AssetEventSystems),
        );
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct FractalMaterial {
    /// x and y are the share of the glow's texture that the window covers. z is 1 on paper, and 0 on the sky.
    #[uniform(0)]
    parameters: Vec4,
    #[texture(1)]
    paint: Handle<Image>,
    #[texture(2)]
    #[sampler(3)]
    glow: Handle<Image>,
}

impl Material2d for FractalMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

fn set_up_canvas(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<FractalMaterial>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let [paint, glow] = [(); 2].map(|()| images.add(image(UVec2::ONE, vec![[0; 4]])));
    let material = materials.add(FractalMaterial {
        parameters: Vec4::ZERO,
        paint,
        glow,
    });
    commands.spawn((
        Name::new("Canvas"),
        Canvas::default(),
        cover::window(&mut meshes, material),
        DespawnOnExit(SCENE),
    ));
}

fn view_has_changed(
    explorer: Query<(), Changed<Explorer>>,
    area: Res<FigureArea>,
    viewport: Res<Viewport>,
    seed: Res<Seed>,
    presenting: Res<Presenting>,
) -> bool {
    !explorer.is_empty()
        || presenting.is_changed()
        || area.is_changed()
        || viewport.is_changed()
        || seed.is_changed()
}

fn paint(
    explorer: Single<&Explorer>,
    mut canvas: Single<&mut Canvas>,
    presenting: Res<Presenting>,
    area: Res<FigureArea>,
    viewport: Res<Viewport>,
    seed: Res<Seed>,
) {
    let scale_factor = f64::from(viewport.scale_factor());
    let size = (viewport.window() * viewport.scale_factor()).round();
    canvas.resize(size.as_uvec2().max(UVec2::ONE));
    let to_pixels = explorer.fit(area.0).then(Placement {
        scale: scale_factor,
        offset: canvas.size() / 2.0,
    });
    let painter = &mut Painter {
        canvas: &mut canvas,
        explorer: &explorer,
        to_pixels,
        scale_factor,
        is_presenting: presenting.0,
        seed: seed.0,
    };
    match &explorer.fractal().construction {
        Construction::SierpinskiByMidpoints => sierpinski::by_midpoints(painter, 1.0),
        Construction::SierpinskiByPascal => sierpinski::by_pascal(painter),
        Construction::SierpinskiByChaos => sierpinski::by_chaos(painter),
        Construction::SnowflakeBySegments => koch::by_segments(painter, Some(Paint::BODY)),
        Construction::SnowflakeByTriangles => koch::by_triangles(painter),
        Construction::KochCurve => koch::by_segments(painter, None),
        &Construction::Ridge { roughness } => ridge_and_tree::ridge(painter, roughness),
        &Construction::PythagorasTree { angle_degrees } => {
            ridge_and_tree::tree(painter, angle_degrees)
        }
        Construction::Steps(design) => design::by_steps(painter, design),
        Construction::ChaosGame(game) => design::by_chaos(painter, game.design(), game.ifs()),
    }
}

fn upload(
    picture: Single<(&mut Canvas, &MeshMaterial2d<FractalMaterial>)>,
    mut materials: ResMut<Assets<FractalMaterial>>,
    mut images: ResMut<Assets<Image>>,
    presenting: Res<Presenting>,
) -> Result {
    let (mut canvas, material) = picture.into_inner();
    let (size, glow_size) = (canvas.size().as_uvec2(), canvas.glow_size());
    let [mut paint, mut glow] =
        [size, glow_size].map(|size| vec![[0; 4]; size.element_product() as usize]);
    canvas.resolve(&mut paint, &mut glow);
    let mut material = materials
        .get_mut(material)
        .ok_or("the canvas has a material")?;
    let glow_extent = size.as_vec2() / (glow_size * GLOW_PX as u32).as_vec2();
    material.parameters = glow_extent.extend(presenting.0.into()).extend(0.0);
    images.insert(&material.paint, image(size, paint))?;
    Ok(images.insert(&material.glow, image(glow_size, glow))?)
}

fn image(size: UVec2, texels: Vec<[u8; 4]>) -> Image {
    texture::from_bytes(size, TextureFormat::Rgba8Unorm, texels.into_flattened())
}
