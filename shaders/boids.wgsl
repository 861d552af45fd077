struct Boid { position: vec2f, velocity: vec2f }
struct Rules { reach: f32, cohesion: f32, separation: f32, alignment: f32, seconds: f32 }

const MAX_SPEED = 0.4;
override GROUP = 64u;

@group(0) @binding(0) var<uniform> rules: Rules;
@group(0) @binding(1) var<storage> before: array<Boid>;
@group(0) @binding(2) var<storage, read_write> after: array<Boid>;

@compute @workgroup_size(GROUP)
fn fly(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&before) { return; }
    let own = before[id.x];
    var steer = vec2f();
    var neighbours = 0.0;
    for (var index = 0u; index < arrayLength(&before); index++) {
        let offset = before[index].position - own.position;
        let weight = max(1 - length(offset) / rules.reach, 0);
        steer += weight * rules.alignment * (before[index].velocity - own.velocity);
        steer += weight * (rules.cohesion - rules.separation * weight * weight) * offset;
        neighbours += weight;
    }
    var velocity = own.velocity + steer / neighbours * rules.seconds;
    velocity *= MAX_SPEED / max(length(velocity), 1e-6);
    // The world wraps around at -1 and 1.
    let position = fract((own.position + velocity * rules.seconds + 1) / 2) * 2 - 1;
    after[id.x] = Boid(position, velocity);
}

struct Corner { @builtin(position) clip: vec4f, @location(0) color: vec3f }

@vertex
fn place(@location(0) position: vec2f, @location(1) velocity: vec2f, @builtin(vertex_index) index: u32) -> Corner {
    let ahead = velocity / MAX_SPEED;
    let shape = array(vec2f(0.02, 0), vec2f(-0.01, 0.008), vec2f(-0.01, -0.008));
    let corner = position + mat2x2(ahead, vec2(-ahead.y, ahead.x)) * shape[index];
    return Corner(vec4(corner, 0, 1), vec3(0.6 + 0.4 * ahead, 1));
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    return vec4(corner.color, 1);
}
