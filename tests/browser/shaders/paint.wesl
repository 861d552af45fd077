@fragment
fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    @if(MIRRORED) return super::plain::color(2 - at.x);
    @else return super::plain::color(at.x);
}
