@group(0) @binding(0) var<storage, read_write> values: array<i32>;
