//! Changes the weather, and lets the wind carry the clouds.

use bevy::prelude::*;

use super::StormSystems;
use crate::scenes::storm::model::cloud::Cloud;
use crate::scenes::storm::model::weather::{Air, MAX_WIND_M_PER_S, Weather};
use crate::shell::clock::TICK_S;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ChangeWeather>().add_systems(
        FixedUpdate,
        (
            change_weather.in_set(StormSystems::Reshape),
            blow.in_set(StormSystems::Advance),
        ),
    );
}

#[derive(Message, Clone)]
pub(crate) enum ChangeWeather {
    /// By this many m/s.
    Wind(f32),
    To(Weather),
}

fn change_weather(mut changes: MessageReader<ChangeWeather>, mut weather: ResMut<Weather>) {
    for change in changes.read() {
        match *change {
            ChangeWeather::Wind(more) => {
                weather.wind = (weather.wind + more).clamp(-MAX_WIND_M_PER_S, MAX_WIND_M_PER_S)
            }
            ChangeWeather::To(new) => *weather = new,
        }
    }
}

fn blow(weather: Res<Weather>, mut air: ResMut<Air>, mut clouds: Query<&mut Cloud>) {
    air.blow(&weather, TICK_S);
    clouds
        .iter_mut()
        .for_each(|mut cloud| cloud.drift(air.wind, TICK_S));
}
