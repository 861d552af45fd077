//! A compute shader on each of the ways in which wgpu can translate it.

use std::io::Write;
use std::pin::pin;
use std::process::{Command, Stdio};
use std::task::{Context, Poll, Waker};

use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Handle, Module, Type, TypeInner};
use spirv_inlay::EntryPoint;
use spirv_inlay::wgpu_31::{Layout, shader_module};
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::wgpu::Gpu;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, ShaderSource};

/// How a module reaches the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// As `shader_module` gives it.
    Spirv,
    /// As naga's WGSL, which is what a browser gets. Older validation layers refuse that source language.
    Wgsl,
    /// The same, without the adapter's rewrite.
    WgslOfOriginal,
    /// A shader that was written in WGSL.
    Text,
}

/// `source`, which is from `shader_module`. It panics unless `spirv-val` passes its words, and unless
/// its blocks have the natural layout, which is what Metal would give them. It is an error if naga
/// cannot write it for Metal or Direct3D.
pub fn checked(source: ShaderSource<'_>) -> Result<ShaderSource<'_>> {
    if let ShaderSource::SpirV(words) = &source {
        validate(words)?;
    }
    let (module, _) = parse(&source)?;
    write_for_metal_and_direct3d(&module)?;
    for (_, variable) in module.global_variables.iter() {
        if matches!(
            variable.space,
            AddressSpace::Uniform | AddressSpace::Storage { .. } | AddressSpace::Immediate
        ) {
            natural_size(&module, variable.ty);
        }
    }
    Ok(source)
}

/// Each only if the module needs no feature that its backend never has.
fn write_for_metal_and_direct3d(module: &Module) -> Result<()> {
    let info = |capabilities| Validator::new(ValidationFlags::all(), capabilities).validate(module);
    if let Ok(info) = info(msl::supported_capabilities()) {
        let options = msl::Options {
            lang_version: (3, 1),
            ..Default::default()
        };
        let (_, written) = msl::write_string(module, &info, &options, &Default::default())
            .map_err(|it| format!("Metal: {it}"))?;
        written
            .entry_point_names
            .into_iter()
            .try_for_each(|it| it.map(drop))?;
    }
    if let Ok(info) = info(hlsl::supported_capabilities()) {
        let options = hlsl::Options {
            shader_model: hlsl::ShaderModel::V6_6,
            immediates_target: Some(Default::default()),
            ..Default::default()
        };
        let written = hlsl::Writer::new(String::new(), &options, &Default::default())
            .write(module, &info, None)
            .map_err(|it| format!("HLSL: {it}"))?;
        written
            .entry_point_names
            .into_iter()
            .try_for_each(|it| it.map(drop))?;
    }
    Ok(())
}

fn validate(words: &[u32]) -> Result<()> {
    let mut validator = Command::new("spirv-val")
        .args(["--target-env", "vulkan1.3", "-"])
        .stdin(Stdio::piped())
        .spawn()?;
    validator
        .stdin
        .take()
        .ok_or("no pipe")?
        .write_all(bytemuck::cast_slice(words))?;
    assert!(validator.wait()?.success(), "spirv-val refuses the rewrite");
    Ok(())
}

/// The size and alignment by WGSL's rules. It panics where the type says otherwise.
fn natural_size(module: &Module, ty: Handle<Type>) -> (u32, u32) {
    let inner = &module.types[ty].inner;
    let align = match *inner {
        TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => scalar.width.into(),
        TypeInner::Vector { size: len, scalar }
        | TypeInner::Matrix {
            rows: len, scalar, ..
        } => u32::from(scalar.width) * (len as u32).next_power_of_two(),
        TypeInner::Array { base, stride, .. } => {
            let (size, align) = natural_size(module, base);
            assert_eq!(stride, size.next_multiple_of(align));
            align
        }
        TypeInner::Struct { ref members, span } => {
            let (mut end, mut most) = (0_u32, 1);
            for member in members {
                let (size, align) = natural_size(module, member.ty);
                assert_eq!(member.offset, end.next_multiple_of(align));
                (end, most) = (member.offset + size, most.max(align));
            }
            assert_eq!(span, end.next_multiple_of(most));
            most
        }
        _ => panic!("a block holds {inner:?}"),
    };
    (inner.size(module.to_ctx()), align)
}

fn parse(source: &ShaderSource<'_>) -> Result<(Module, ModuleInfo)> {
    let options = naga::front::spv::Options {
        adjust_coordinate_space: false,
        ..Default::default()
    };
    let module = match source {
        ShaderSource::SpirV(words) => {
            naga::front::spv::Frontend::new(words.iter().copied(), &options).parse()?
        }
        ShaderSource::Naga(module) => Module::clone(module),
        _ => return Err("no SPIR-V".into()),
    };
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    Ok((module, info))
}

/// `source` as naga writes it for a browser.
pub fn as_wgsl(source: &ShaderSource<'_>) -> Result<ShaderSource<'static>> {
    let (module, info) = parse(source)?;
    let text =
        naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty())?;
    Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&naga::front::wgsl::parse_str(&text)?)?;
    Ok(ShaderSource::Wgsl(text.into()))
}

/// The text that the adapter gives a browser.
pub fn for_browser(entry: EntryPoint<'_>) -> Result<String> {
    let (source, directives) = match shader_module(entry)?.source {
        source @ ShaderSource::Wgsl(_) => (source, ""),
        source => (
            as_wgsl(&source)?,
            include_str!("../../../adapters/wgpu/src/directives.wgsl"),
        ),
    };
    match source {
        ShaderSource::Wgsl(text) => Ok(directives.to_owned() + &text),
        _ => Err("no WGSL".into()),
    }
}

/// Calls `create`, and returns what wgpu has against it.
pub fn caught<T>(device: &wgpu::Device, create: impl FnOnce() -> T) -> Result<T> {
    let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal];
    let scopes = scopes.map(|filter| device.push_error_scope(filter));
    let mut result = Ok(create());
    for scope in scopes.into_iter().rev() {
        let popped = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()));
        if let Poll::Ready(Some(error)) = popped {
            result = Err(error.to_string().into());
        }
    }
    result
}

/// Runs one workgroup with these buffers of set 0 and this push at its offset. It gives the buffers back.
pub fn run(
    gpu: &Gpu,
    way: Way,
    entry: EntryPoint<'_>,
    buffers: &[(u32, &[u8])],
    push: Option<(u32, &[u8])>,
) -> Result<Vec<Vec<u8>>> {
    let source = match way {
        Way::Spirv => checked(shader_module(entry)?.source)?,
        Way::Wgsl => as_wgsl(&checked(shader_module(entry)?.source)?)?,
        Way::WgslOfOriginal => as_wgsl(&ShaderSource::SpirV(entry.bake()?.into()))?,
        Way::Text => {
            write_for_metal_and_direct3d(&naga::front::wgsl::parse_str(&for_browser(entry)?)?)?;
            shader_module(entry)?.source
        }
    };
    caught(&gpu.device, || {
        dispatch(gpu, way, (entry, source), buffers, push)
    })?
}

fn dispatch(
    gpu: &Gpu,
    way: Way,
    (entry, source): (EntryPoint<'_>, ShaderSource<'_>),
    buffers: &[(u32, &[u8])],
    push: Option<(u32, &[u8])>,
) -> Result<Vec<Vec<u8>>> {
    let device = &gpu.device;
    let (layout, groups) = Layout::new(&entry).create(device)?;
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry.source_name()),
        layout: Some(&layout),
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source,
        }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let create = |&(binding, bytes): &(u32, &[u8])| {
        // wgpu rounds a block up to its alignment. The struct of a WGSL block has that size already.
        let mut contents = bytes.to_vec();
        let is_sized = entry
            .bindings()
            .any(|own| own.binding() == binding && own.element_size().is_none());
        let alignment = match way {
            Way::Text if is_sized => 1,
            Way::Text => 64,
            _ => 32,
        };
        contents.resize(bytes.len().next_multiple_of(alignment), 0xEE);
        let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: &contents,
            usage,
        })
    };
    let created = Vec::from_iter(buffers.iter().map(create));
    let entries =
        buffers
            .iter()
            .zip(&created)
            .map(|(&(binding, _), buffer)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &groups[0],
        entries: &Vec::from_iter(entries),
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    push.into_iter().for_each(|(offset, bytes)| {
        pass.set_immediates(0, &[&vec![0xEE; offset as usize], bytes].concat())
    });
    pass.dispatch_workgroups(1, 1, 1);
    drop(pass);
    gpu.queue.submit([encoder.finish()]);
    let read = |(buffer, (_, bytes)): (&wgpu::Buffer, &(u32, &[u8]))| {
        Ok(gpu.read(buffer)?[..bytes.len()].to_vec())
    };
    created.iter().zip(buffers).map(read).collect()
}
