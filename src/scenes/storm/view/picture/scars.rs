//! Hands the burnt ground to the shaders, as a texture over the whole scenery.

use bevy::prelude::*;

use super::Picture;
use super::assets::SharedAssets;
use crate::scenes::storm::model::scars::{CELLS, Scars};

pub(super) fn plugin(app: &mut App) {
    let is_due = resource_exists_and_changed::<Scars>;
    app.add_systems(Update, upload.run_if(is_due).in_set(Picture::Build));
}

fn upload(scars: Res<Scars>, shared: Res<SharedAssets>, mut images: ResMut<Assets<Image>>) {
    if let Some(mut image) = images.get_mut(&shared.scars) {
        let mut cells = scars.cells().to_vec();
        cells.resize(CELLS.element_product() as usize, 0);
        image.data = Some(cells);
    }
}
