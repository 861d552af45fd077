struct Result { value: u32 }
@group(0) @binding(0) var<storage, read_write> result: Result;
override extra = 1u;
@compute @workgroup_size(1) fn main() { result.value = 7001 + extra; }
