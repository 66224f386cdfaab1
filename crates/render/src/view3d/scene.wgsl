struct Scene {
    to_screen: mat4x4<f32>,
    to_sun: mat4x4<f32>,
    // In w, a pin's height for each unit that it is away.
    eye: vec4<f32>,
    // Towards the sun. In w, the size of a texel of the shadow map, in world units.
    sun: vec4<f32>,
    // In w, the distance at which the haze has taken most of the colour.
    sky: vec4<f32>,
    // The draped picture's size in world units, in x and y. Its middle is the world's origin.
    map_size: vec4<f32>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;
@group(1) @binding(2) var shadows: texture_depth_2d;
@group(1) @binding(3) var shadow_sampler: sampler_comparison;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // Its alpha is 0 for its own colour, a half for the instance's, and 1 for the draped picture.
    @location(2) colour: vec4<f32>,
}

struct Instance {
    @location(3) foot: vec3<f32>,
    @location(4) scale: vec3<f32>,
    @location(5) turn: vec2<f32>,
    // Its alpha is 1 for a pin.
    @location(6) colour: vec4<f32>,
}

struct Surface {
    @builtin(position) screen: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // Its alpha is 1 where the picture is draped.
    @location(2) colour: vec4<f32>,
    @location(3) in_sun: vec3<f32>,
}

fn turned(own: vec3<f32>, turn: vec2<f32>) -> vec3<f32> {
    return vec3(own.x * turn.x - own.z * turn.y, own.y, own.x * turn.y + own.z * turn.x);
}

fn placed(vertex: Vertex, instance: Instance, pin_size: f32) -> vec3<f32> {
    return instance.foot + turned(vertex.position * instance.scale, instance.turn) * mix(1.0, pin_size, instance.colour.a);
}

@vertex
fn in_sun(vertex: Vertex, instance: Instance) -> @builtin(position) vec4<f32> {
    return scene.to_sun * vec4(placed(vertex, instance, 0.0), 1.0);
}

@vertex
fn on_screen(vertex: Vertex, instance: Instance) -> Surface {
    let world = placed(vertex, instance, scene.eye.w * distance(scene.eye.xyz, instance.foot));
    let normal = turned(vertex.normal, instance.turn);
    let paint = vertex.colour.a;
    let colour = select(vertex.colour.rgb, instance.colour.rgb, paint > 0.25);
    // Looked up a little off the surface, which would otherwise shade itself.
    let in_sun = scene.to_sun * vec4(world + (1.5 * normal + scene.sun.xyz) * scene.sun.w, 1.0);
    let in_shadow_map = in_sun.xyz * vec3(0.5, -0.5, 1.0) + vec3(0.5, 0.5, 0.0);
    return Surface(scene.to_screen * vec4(world, 1.0), world, normal, vec4(colour, step(0.75, paint)), in_shadow_map);
}

// A triangle wave from -1 to 1, which costs a software renderer much less than a sine.
fn wave(phase: vec2<f32>) -> vec2<f32> {
    return abs(fract(phase) * 4.0 - 2.0) - 1.0;
}

// Smooth noise from -0.5 to 0.5, which gives the ground a grain finer than its picture.
fn grain(at: vec2<f32>) -> f32 {
    let corner = floor(at);
    let share = at - corner;
    let seeds = fract((corner.xxxx + vec4(0.0, 1.0, 0.0, 1.0)) * 0.1031 + (corner.yyyy + vec4(0.0, 0.0, 1.0, 1.0)) * 0.3719);
    let values = fract(seeds * (seeds + 33.33) * 47.0);
    let rows = mix(values.xz, values.yw, share.x);
    return mix(rows.x, rows.y, share.y) - 0.5;
}

@fragment
fn lit(surface: Surface) -> @location(0) vec4<f32> {
    let draped = textureSample(picture, picture_sampler, surface.world.xz / scene.map_size.xy + 0.5);
    let is_mapped = all(abs(surface.in_sun.xy - 0.5) < vec2(0.5));
    let unshaded = select(1.0, textureSampleCompare(shadows, shadow_sampler, surface.in_sun.xy, surface.in_sun.z), is_mapped);
    let away = distance(scene.eye.xyz, surface.world);
    let to_eye = (scene.eye.xyz - surface.world) / away;

    let water = surface.colour.a * smoothstep(0.35, 0.65, 1.0 - draped.a);
    let swell = wave(surface.world.xz * vec2(0.21, 0.47) + 0.3 * wave(surface.world.zx * vec2(0.13, 0.17)));
    let ripples = swell * 0.07 / (1.0 + away / 60.0);
    let normal = normalize(mix(normalize(surface.normal), vec3(ripples.x, 1.0, ripples.y), water));

    let sunlight = vec3(0.74, 0.67, 0.52) * max(dot(normal, scene.sun.xyz), 0.0) * unshaded;
    let skylight = vec3(0.60, 0.64, 0.72) * (0.85 + 0.15 * normal.y);
    let roughness = (1.0 - water) * (0.14 + 0.6 * (1.0 - normal.y)) / (1.0 + away * away / 20000.0);
    let ground = draped.rgb * (1.0 + roughness * grain((surface.world.xz + 0.6 * surface.world.y) * 2.3));
    let colour = mix(surface.colour.rgb, ground, surface.colour.a) * (skylight + sunlight);
    let grazing = 1.0 - max(dot(normal, to_eye), 0.0);
    let mirrored = water * (0.1 + 0.7 * grazing * grazing * grazing);
    let haze = away * away / (away * away + scene.sky.w * scene.sky.w);
    return vec4(mix(colour, scene.sky.rgb, mirrored + (1.0 - mirrored) * haze), 1.0);
}

// The part of the figure that the terrain hides, as a screen of dots.
@fragment
fn hidden(surface: Surface) -> @location(0) vec4<f32> {
    if (u32(surface.screen.x) + u32(surface.screen.y)) % 2u == 0u {
        discard;
    }
    return vec4(1.0, 1.0, 1.0, 1.0);
}
