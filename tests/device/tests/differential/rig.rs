//! Runs a shader by each route to a device.

use crate::shader::{self, Build, Shader};
use crate::textures::{self, Resource};
use spirv_inlay::wgpu_31::shader_module;
use spirv_inlay::{EntryPoint, Stage};
use spirv_inlay_device_tests::backends::{as_wgsl, caught, checked, for_browser};
use spirv_inlay_device_tests::browser::Browser;
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::wgpu::Gpu;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindingResource, BufferUsages, Features, ShaderStages};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    /// The compiler's words, which naga never sees.
    Driver,
    /// The adapter's module, on Vulkan.
    Vulkan,
    /// The same as naga's WGSL, which is what a browser gets.
    Wgsl,
    /// The same on OpenGL.
    Gl,
    /// The same in Chromium.
    Browser,
    /// Chromium only compiles it, since its page has no textures.
    BrowserCompiler,
}

pub struct Rig {
    vulkan: Gpu,
    textures: Vec<(wgpu::BindingType, Resource)>,
    gl: Gpu,
    pub browser: Option<Browser>,
    triangle: EntryPoint<'static>,
}

const TRIANGLE: &str = "#version 450
    layout(location = 0) out vec2 smooth_;
    layout(location = 1) flat out int flat_;
    void main() {
        smooth_ = vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * vec2(20, 0.7);
        flat_ = gl_VertexIndex - gl_InstanceIndex - 5;
        gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0.25, 1);
    }";

impl Rig {
    pub fn open() -> Self {
        let features = Features::PASSTHROUGH_SHADERS
            | Features::SHADER_F16
            | Features::SHADER_I16
            | Features::SHADER_F64
            | Features::SHADER_INT64
            | Features::SUBGROUP;
        let vulkan = Gpu::open(features, None).unwrap();
        let gl = Gpu::open_gl(Features::empty()).unwrap();
        for gpu in [&vulkan, &gl] {
            // Otherwise only the next call fails, and does not say why.
            (gpu.device).set_device_lost_callback(|reason, text| {
                assert_eq!(reason, wgpu::DeviceLostReason::Destroyed, "{text}")
            });
        }
        Self {
            textures: textures::create(&vulkan),
            vulkan,
            gl,
            browser: None,
            triangle: shader::entry(TRIANGLE, Build::of(Stage::Vertex)).unwrap(),
        }
    }

    /// The output buffer, and then the pixels of a fragment shader.
    pub fn run(&mut self, shader: &Shader, route: Route) -> Result<Vec<u32>> {
        if let Route::Browser | Route::BrowserCompiler = route {
            let browser = self.browser.get_or_insert_with(|| Browser::open().unwrap());
            let (code, output) = (for_browser(shader.entry)?, vec![0; shader.output_words]);
            let buffers = [
                (0, "read-only-storage", &shader.inputs[..]),
                (1, "storage", &output),
            ];
            let buffers = if route == Route::Browser {
                &buffers[..]
            } else {
                &[]
            };
            return Ok(browser.compute(&code, buffers)?.pop().unwrap_or_default());
        }
        let (gpu, textures) = match route {
            Route::Gl => (&self.gl, &[][..]),
            _ => (&self.vulkan, &self.textures[..]),
        };
        let device = &gpu.device;
        let buffers = [&shader.inputs, &vec![0; shader.output_words]].map(|words| {
            device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(words),
                usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC,
            })
        });
        let (layout, group) = bind(device, &buffers, textures);
        let main = module(device, shader.entry, route)?;
        let pixels = if shader.entry.stage() == Stage::Compute {
            dispatch(gpu, &layout, &group, &main)?;
            Vec::new()
        } else {
            let vertex = module(device, self.triangle, route)?;
            draw(gpu, &layout, &group, [&vertex, &main])?
        };
        let words = bytemuck::pod_collect_to_vec(&gpu.read(&buffers[1])?);
        Ok([words, pixels].concat())
    }
}

fn module(
    device: &wgpu::Device,
    entry: EntryPoint<'_>,
    route: Route,
) -> Result<wgpu::ShaderModule> {
    if route == Route::Driver {
        let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
            entry_points: vec![wgpu::PassthroughShaderEntryPoint {
                name: "main".into(),
                workgroup_size: (shader::LANES as u32, 1, 1),
            }]
            .into(),
            spirv: Some(entry.words().into()),
            ..Default::default()
        };
        // SAFETY: glslang made the module, and its bindings are those of the layout.
        return Ok(unsafe { device.create_shader_module_passthrough(descriptor) });
    }
    let mut descriptor = shader_module(entry)?;
    descriptor.source = match route {
        Route::Vulkan => checked(descriptor.source)?,
        Route::Wgsl => as_wgsl(&descriptor.source)?,
        _ => descriptor.source,
    };
    caught(device, || device.create_shader_module(descriptor))
}

fn bind(
    device: &wgpu::Device,
    buffers: &[wgpu::Buffer; 2],
    textures: &[(wgpu::BindingType, Resource)],
) -> (wgpu::PipelineLayout, wgpu::BindGroup) {
    let buffers = buffers
        .iter()
        .zip([true, false])
        .map(|(buffer, read_only)| {
            let ty = wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only },
                has_dynamic_offset: false,
                min_binding_size: None,
            };
            (ty, buffer.as_entire_binding())
        });
    let textures = textures.iter().map(|(ty, resource)| match resource {
        Resource::View(view) => (*ty, BindingResource::TextureView(view)),
        Resource::Sampler(sampler) => (*ty, BindingResource::Sampler(sampler)),
    });
    let both = (0..).zip(buffers.chain(textures));
    let (types, entries): (Vec<_>, Vec<_>) = both
        .map(|(binding, (ty, resource))| {
            let described = wgpu::BindGroupLayoutEntry {
                binding,
                visibility: ShaderStages::COMPUTE | ShaderStages::FRAGMENT,
                ty,
                count: None,
            };
            (described, wgpu::BindGroupEntry { binding, resource })
        })
        .unzip();
    let layout = &device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &types,
    });
    (
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(layout)],
            ..Default::default()
        }),
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        }),
    )
}

fn dispatch(
    gpu: &Gpu,
    layout: &wgpu::PipelineLayout,
    group: &wgpu::BindGroup,
    module: &wgpu::ShaderModule,
) -> Result<()> {
    let device = &gpu.device;
    let pipeline = caught(device, || {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(layout),
            module,
            entry_point: Some("main"),
            compilation_options: Default::default(),
            cache: None,
        })
    })?;
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, group, &[]);
    pass.dispatch_workgroups(1, 1, 1);
    drop(pass);
    gpu.queue.submit([encoder.finish()]);
    Ok(())
}

fn draw(
    gpu: &Gpu,
    layout: &wgpu::PipelineLayout,
    group: &wgpu::BindGroup,
    [vertex, fragment]: [&wgpu::ShaderModule; 2],
) -> Result<Vec<u32>> {
    use spirv_inlay_examples::setup::wgpu::{COLOR, depth_test};
    let pipeline = caught(&gpu.device, || {
        (gpu.device).create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module: vertex,
                entry_point: Some("main"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: fragment,
                entry_point: Some("main"),
                compilation_options: Default::default(),
                targets: &[Some(COLOR.into())],
            }),
            primitive: Default::default(),
            depth_stencil: Some(depth_test()),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    })?;
    let picture = gpu.render([64, 2], [0.0; 4], |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, group, &[]);
        pass.draw(0..3, 0..1);
        Ok(())
    })?;
    // As results of the integer kind.
    let pixels = picture.pixels.iter();
    Ok(pixels
        .flat_map(|pixel| [2, u32::from_le_bytes(*pixel)])
        .collect())
}
