//! The resource limits, which shaders also read as `gl_MaxDrawBuffers` and the like.

use glslang::limits::ResourceLimits;

use crate::limits::MESH_SIZE;

/// The resource limits of glslc, with room for large mesh shaders.
pub(super) fn limits() -> ResourceLimits {
    let mut limits = ResourceLimits::default();
    limits.set_max_lights(8);
    limits.set_max_texture_units(2);
    limits.set_max_texture_coords(8);
    limits.set_max_vertex_attribs(16);
    limits.set_max_varying_floats(60);
    limits.set_max_vertex_texture_image_units(16);
    limits.set_max_texture_image_units(16);
    limits.set_max_fragment_uniform_components(1024);
    limits.set_max_draw_buffers(8);
    limits.set_max_vertex_uniform_vectors(256);
    limits.set_max_varying_vectors(15);
    limits.set_max_fragment_uniform_vectors(256);
    limits.set_max_compute_uniform_components(512);
    limits.set_max_geometry_uniform_components(512);
    limits.set_max_geometry_varying_components(60);
    limits.set_max_tess_control_output_components(128);
    limits.set_max_tess_control_texture_image_units(16);
    limits.set_max_tess_patch_components(120);
    limits.set_max_fragment_atomic_counter_buffers(0);
    limits.set_max_atomic_counter_buffer_size(32);

    limits.set_max_mesh_output_vertices_ext(MESH_SIZE);
    limits.set_max_mesh_output_primitives_ext(MESH_SIZE);
    limits.set_max_mesh_work_group_size_x_ext(MESH_SIZE);
    limits.set_max_mesh_work_group_size_y_ext(MESH_SIZE);
    limits.set_max_mesh_work_group_size_z_ext(MESH_SIZE);
    limits.set_max_task_work_group_size_x_ext(MESH_SIZE);
    limits.set_max_task_work_group_size_y_ext(MESH_SIZE);
    limits.set_max_task_work_group_size_z_ext(MESH_SIZE);
    limits
}
