//! Shaders from `assets/shaders`, compiled into the program.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bevy::asset::uuid::Uuid;
use bevy::prelude::*;

/// Embeds `assets/shaders/NAME.wgsl` for each name, to be found with [`shader`].
macro_rules! embed_shaders {
    ($app:expr, $($name:literal),+ $(,)?) => {$(
        $crate::shell::picture::shader::add(
            $app,
            $name,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/shaders/", $name, ".wgsl")),
        );
    )+};
}
pub(crate) use embed_shaders;

/// An embedded shader, by its name.
pub(crate) fn shader(name: &str) -> Handle<Shader> {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(name);
    Uuid::from_u64_pair(hash, hash).into()
}

pub(crate) fn add(app: &mut App, name: &str, source: &'static str) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    let inserted = shaders.insert(
        &shader(name),
        Shader::from_wgsl(source, format!("{name}.wgsl")),
    );
    inserted.expect("an asset with a UUID can always be inserted");
}
