//! The same page on wgpu alone, to compare sizes with.

#[cfg(target_family = "wasm")]
mod canvas;

#[cfg(not(target_family = "wasm"))]
fn main() {}

#[cfg(target_family = "wasm")]
fn main() {
    use glam::Vec2;
    use wgpu::BufferUsages as Usages;
    use wgpu::util::{BufferInitDescriptor, DeviceExt};

    const COUNT: u32 = 600;
    canvas::show(|device, format| {
        let module = &device.create_shader_module(wgpu::include_wgsl!("../../shaders/boids.wgsl"));
        let flying = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module,
            entry_point: Some("fly"),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &[("GROUP", 32.0)],
                ..Default::default()
            },
            cache: None,
        });
        let instances = wgpu::VertexBufferLayout {
            array_stride: 16,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2],
        };
        let drawing = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("place"),
                compilation_options: Default::default(),
                buffers: &[Some(instances)],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("paint"),
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let buffer = |contents: &[u8], usage| {
            device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let rules = buffer(
            bytemuck::bytes_of(&[0.15_f32, 6.0, 40.0, 3.0, 0.02]),
            Usages::UNIFORM,
        );
        let boid = |at: f32| {
            [
                Vec2::from_angle(at * 2.4) * (at / COUNT as f32).sqrt(),
                Vec2::from_angle(at * at) * 0.4,
            ]
        };
        let boids = Vec::from_iter((0..COUNT).map(|at| boid(at as f32)));
        let mut buffers = [(); 2].map(|()| {
            buffer(
                bytemuck::cast_slice(&boids),
                Usages::STORAGE | Usages::VERTEX,
            )
        });
        let mut groups = [0, 1].map(|from| {
            let all = (0..).zip([&rules, &buffers[from], &buffers[1 - from]]);
            let entries = all.map(|(binding, it)| wgpu::BindGroupEntry {
                binding,
                resource: it.as_entire_binding(),
            });
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &flying.get_bind_group_layout(0),
                entries: &Vec::from_iter(entries),
            })
        });
        Ok(move |encoder: &mut wgpu::CommandEncoder, view: &_| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&flying);
            pass.set_bind_group(0, &groups[0], &[]);
            pass.dispatch_workgroups(COUNT.div_ceil(32), 1, 1);
            drop(pass);
            buffers.reverse();
            groups.reverse();
            let ops = wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                ..Default::default()
            };
            let target = wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..Default::default()
            });
            pass.set_pipeline(&drawing);
            pass.set_vertex_buffer(0, buffers[0].slice(..));
            pass.draw(0..3, 0..COUNT);
            Ok(())
        })
    });
}
