//! `reflect LIBRARY PASSES FILE...` asks a library for the interface of each module, many times.

use std::error::Error;
use std::hint::black_box;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [library, passes, files @ ..] = &arguments[..] else {
        return Err("usage: reflect LIBRARY PASSES FILE...".into());
    };
    let reflect = match library.as_str() {
        "inlay" => inlay,
        "rewrite" => rewrite,
        "spirq" => spirq,
        "rspirv-reflect" => rspirv_reflect,
        _ => return Err(format!("`{library}` is no library").into()),
    };
    let mut modules = Vec::new();
    for file in files {
        modules.push(bytemuck::pod_collect_to_vec::<u8, u32>(&fs::read(file)?));
    }
    for _ in 0..passes.parse()? {
        modules
            .iter()
            .try_for_each(|words| reflect(black_box(words)))?;
    }
    Ok(())
}

fn inlay(words: &[u32]) -> Result<()> {
    black_box(spirv_inlay_reflect::reflect(words)?);
    Ok(())
}

fn rewrite(words: &[u32]) -> Result<()> {
    black_box(spirv_inlay_reflect::portable::rewrite(
        words,
        &Default::default(),
    )?);
    Ok(())
}

fn spirq(words: &[u32]) -> Result<()> {
    black_box(spirq::ReflectConfig::new().spv(words).reflect()?);
    Ok(())
}

fn rspirv_reflect(words: &[u32]) -> Result<()> {
    let module = rspirv_reflect::Reflection::new_from_spirv(bytemuck::cast_slice(words))?;
    black_box(module.get_descriptor_sets()?);
    black_box(module.get_push_constant_range()?);
    black_box(module.get_compute_group_size());
    Ok(())
}
