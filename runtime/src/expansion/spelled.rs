//! Types that only spell a shader's types in the errors of `pack!`. None has a value.
#![allow(non_camel_case_types, missing_docs)]

use core::marker::PhantomData;

macro_rules! spellings {
    ($($name:ident)*) => {$(pub enum $name {})*};
}

spellings!(int8_t uint8_t int16_t uint16_t int uint int64_t uint64_t);
spellings!(address);
spellings!(floate4m3_t floate5m2_t bfloat16_t float16_t float double);
spellings!(vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 dvec2 dvec3 dvec4);
spellings!(mat2 mat2x3 mat2x4 mat3x2 mat3 mat3x4 mat4x2 mat4x3 mat4);
spellings!(float2 float3 float4 int2 int3 int4 uint2 uint3 uint4);
spellings!(float2x2 float2x3 float2x4 float3x2 float3x3 float3x4 float4x2 float4x3 float4x4);

pub struct vector<T, const LEN: usize>(PhantomData<T>);
pub struct matrix<T, const ROWS: usize, const COLS: usize>(PhantomData<T>);
pub struct array<T, const LEN: usize>(PhantomData<T>);

spellings!(f16);

pub mod wgsl {
    macro_rules! of_scalar {
        ($($name:ident)*) => {$(pub struct $name<T>(core::marker::PhantomData<T>);)*};
    }

    of_scalar!(vec2 vec3 vec4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4);
}
