struct Data { result: u32 }
const VALUE = 7001u;
@group(0) @binding(0) var<storage, read_write> data: Data;
