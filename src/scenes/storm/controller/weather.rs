//! Lets the day and the storm go on, changes them for the player, and lets the wind carry the clouds.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::StormSystems;
use crate::platform;
use crate::scenes::storm::model::cloud::Cloud;
use crate::scenes::storm::model::cycle::{Atmosphere, Cycle, Phase};
use crate::scenes::storm::model::day::{Day, HOURS};
use crate::scenes::storm::model::has_weather;
use crate::scenes::storm::model::land::Landscape;
use crate::scenes::storm::model::weather::{Air, Held, MAX_WIND_M_PER_S, Weather};
use crate::shell::clock::TICK_S;
use crate::support::curves::smoothstep;

/// Rain that is held at this much or more has a full cover of cloud to fall from.
const OVERCAST_RAIN: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ChangeWeather>()
        .init_resource::<Weather>()
        .add_systems(
            FixedUpdate,
            (
                (change_weather, follow_sky)
                    .chain()
                    .in_set(StormSystems::Act),
                (pass_time.run_if(has_weather), follow_sky, blow)
                    .chain()
                    .in_set(StormSystems::Advance),
            ),
        );
}

#[derive(Message, Clone)]
pub(crate) enum ChangeWeather {
    /// Changes the wind by this many m/s, and holds it there.
    Wind(f32),
    Hold(Held),
    HoldHour(f64),
    /// Returns the hour and every held value, except the branching, to the storm's control.
    LetGo,
    SkipHours(f64),
    NextPhase,
    Phase(Phase),
}

#[derive(SystemParam)]
pub(super) struct Forecast<'w> {
    landscape: Res<'w, Landscape>,
    held: Res<'w, Held>,
}

impl Forecast<'_> {
    fn atmosphere(&self, cycle: &Cycle, elapsed_s: f64) -> Atmosphere {
        let sky = cycle.atmosphere(self.landscape.seed, &self.landscape.composition, elapsed_s);
        let for_rain = self
            .held
            .rain
            .map_or(0.0, |rain| smoothstep(0.0, OVERCAST_RAIN, rain));
        Atmosphere {
            cover: sky.cover.max(for_rain),
            ..sky
        }
    }

    fn weather(&self, sky: &Atmosphere) -> Weather {
        self.held.over(
            self.landscape
                .climate
                .map_or_else(default, |climate| sky.weather(&climate)),
        )
    }
}

/// Sets up the sky and the air of a new landscape, so that they are right from the first frame.
pub(super) fn start(forecast: Forecast, cycle: Res<Cycle>, mut commands: Commands) {
    let sky = forecast.atmosphere(&cycle, 0.0);
    commands.insert_resource(Air::new(&forecast.weather(&sky)));
    commands.insert_resource(sky);
    commands.run_system_cached(follow_sky);
}

fn change_weather(
    mut changes: MessageReader<ChangeWeather>,
    weather: Res<Weather>,
    mut held: ResMut<Held>,
    mut day: ResMut<Day>,
    mut cycle: ResMut<Cycle>,
) {
    for change in changes.read() {
        match *change {
            ChangeWeather::Wind(more) => {
                let wind = held.wind.unwrap_or(weather.wind) + more;
                held.wind = Some(wind.clamp(-MAX_WIND_M_PER_S, MAX_WIND_M_PER_S));
            }
            ChangeWeather::Hold(parts) => *held = parts.or(*held),
            ChangeWeather::HoldHour(hour) => {
                *day = Day {
                    hour: hour % HOURS,
                    follows_clock: false,
                    is_held: true,
                    ..*day
                };
            }
            ChangeWeather::LetGo => {
                // The storm never changes the branching.
                *held = Held {
                    branching: held.branching,
                    ..default()
                };
                day.is_held = false;
            }
            ChangeWeather::SkipHours(hours) => {
                day.follows_clock = false;
                day.skip(hours);
            }
            ChangeWeather::NextPhase => cycle.skip_to_next_phase(),
            ChangeWeather::Phase(phase) => {
                while cycle.phase != phase {
                    cycle.skip_to_next_phase();
                }
            }
        }
    }
}

fn pass_time(
    forecast: Forecast,
    weather: Res<Weather>,
    air: Res<Air>,
    mut day: ResMut<Day>,
    mut cycle: ResMut<Cycle>,
    mut sky: ResMut<Atmosphere>,
) {
    day.pass(TICK_S);
    cycle.pass(forecast.landscape.seed, weather.rain, TICK_S);
    sky.approach(forecast.atmosphere(&cycle, air.elapsed_s), TICK_S);
}

fn follow_sky(
    forecast: Forecast,
    sky: Res<Atmosphere>,
    mut weather: ResMut<Weather>,
    mut day: ResMut<Day>,
    mut clouds: Query<&mut Cloud>,
) {
    *weather = forecast.weather(&sky);
    if day.follows_clock {
        day.hour = platform::time::local_hour();
    }
    if let Some(climate) = forecast.landscape.climate {
        clouds
            .iter_mut()
            .for_each(|mut cloud| cloud.swell_to(sky.cover * climate.cover));
    }
}

fn blow(weather: Res<Weather>, mut air: ResMut<Air>, mut clouds: Query<&mut Cloud>) {
    air.blow(&weather, TICK_S);
    clouds
        .iter_mut()
        .for_each(|mut cloud| cloud.drift(air.wind, TICK_S));
}
