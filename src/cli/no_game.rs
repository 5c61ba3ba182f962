//! Stands in for `play.rs` in a build without the `game` feature.

pub(super) use {
    refuse as dumbfire, refuse as fractal, refuse as life, refuse as maze, refuse as memory,
    refuse as storm,
};

pub(super) fn refuse<A>(_: A, _: super::SceneOptions) -> anyhow::Result<()> {
    anyhow::bail!(
        "this build has no scenes, only `evolve`, `census` and `--export`. \
         Build it with the default features"
    )
}
