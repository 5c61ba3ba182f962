// The sparks of a strike, or its spray on water, each on its own arc.

#import thunderhead::light::{now, looks}
#import thunderhead::pixel::to_clip
#import thunderhead::stroke::{StrokeVertex, widen, coverage}

const SPEED = 190.0;
const GRAVITY = 150.0;
const DRAG = 3.5;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) edge: vec3<f32>,
    @location(1) light: vec3<f32>,
}

@vertex
fn vertex(in: StrokeVertex) -> Fragment {
    // The progress, 1 on water, and the strike's own number.
    let strike = looks(in.instance);
    let time = strike.x + 0.05;
    let angle = mix(4.6, 2.4, strike.y) * (fract(in.paint.x + strike.z) - 0.5);
    let launch = vec2(sin(angle), cos(angle)) * SPEED * (0.15 + 1.5 * in.paint.y);
    let slowed = exp(-DRAG * time);
    let pull = vec2(3.0 * now.wind, -GRAVITY);
    let velocity = launch * slowed + pull * time;
    let way = normalize(velocity);
    let life = saturate(1.0 - time / (0.35 + 0.65 * in.paint.z));

    var spark = in;
    spark.centre = vec3(launch * (1.0 - slowed) / DRAG + 0.5 * pull * time * time, 0.0);
    let streak = 1.0 + length(velocity) / 70.0;
    spark.reach = vec3(vec2(way.y, -way.x) * in.corner.x + way * in.corner.y * streak, 0.65 * sqrt(life));
    let widened = widen(spark, 0.0);
    let hot = now.palette.firelight.rgb * (1.5 + 6.0 * life * life);
    let spray = now.palette.lightning.rgb * 0.7 * life * step(0.0, spark.centre.y);
    return Fragment(to_clip(widened.world), widened.edge, mix(hot, spray, strike.y));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return vec4(in.light * coverage(in.edge), 0.0);
}
