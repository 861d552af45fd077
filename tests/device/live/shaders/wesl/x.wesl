import super::data::{data, VALUE};

@compute @workgroup_size(1) fn main() { data.result = VALUE; }
