//! The built-in glslang.
//!
//! The `glslang` crate starts the compiler and supplies the resource limits. The rest goes through
//! the C interface, because the crate's wrappers cannot give debug information, drop the messages
//! of the last two steps, and panic on a log that quotes half a character.

mod includes;
mod resources;

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr;
use std::sync::OnceLock;

use glslang::limits::ResourceLimits;
use glslang_sys as sys;

use crate::backend::{Backend, Failure, Output, linked_version};
use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::{Error, SpirvVersion, Stage, VulkanVersion, guard};
use includes::Includes;

pub(super) struct Glslang;

impl Backend for Glslang {
    fn version(&self) -> String {
        static VERSION: OnceLock<String> = OnceLock::new();
        let function = sys::glslang_shader_create as *const _;
        VERSION
            .get_or_init(|| linked_version::<sys::glslang_input_t>(function))
            .clone()
    }

    fn preprocess(&self, bundle: &Bundle, settings: &Settings) -> Result<String, Failure> {
        guard::check_macros(bundle, settings, |it| {
            preprocess(&Includes::new(it)?, settings)
        })?;
        preprocess(&Includes::new(bundle)?, settings)
    }

    fn run(&self, bundle: &Bundle, settings: &Settings) -> Result<Output, Failure> {
        guard::check_macros(bundle, settings, |it| {
            preprocess(&Includes::new(it)?, settings)
        })?;
        let (name, text) = bundle.main();
        let includes = Includes::new(bundle)?;
        let preprocessed = preprocess(&includes, settings)?;
        guard::check_code(name, &preprocessed, settings.language)?;

        let code = c_string(&includes.joined(&preprocessed))?;
        let (preamble, limits) = (c_string(&settings.define_lines())?, resources::limits());
        let input = input(&code, settings, &limits, &includes);
        let debug_source = settings.debug.then_some((&*includes.main().name, text));
        // SAFETY: `preprocess` has started glslang. `input` points to `code`, `limits` and
        // `includes`, which all outlive the call.
        unsafe { compile(&input, &preamble, debug_source) }
    }
}

fn c_string(text: &str) -> Result<CString, Error> {
    CString::new(text).map_err(|_| Error::new("the shader holds a NUL"))
}

fn preprocess(includes: &Includes, settings: &Settings) -> Result<String, Failure> {
    glslang::Compiler::acquire().ok_or_else(|| Error::new("glslang cannot start"))?;
    let code = c_string(&includes.main().numbered)?;
    let (preamble, limits) = (c_string(&settings.define_lines())?, resources::limits());
    let input = input(&code, settings, &limits, includes);
    // SAFETY: glslang has been started. `input`, all that it points to and `preamble` outlive the
    // shader, which comes from `new`, so is not null, and is deleted after its text has been copied.
    let result = unsafe {
        let shader = sys::glslang_shader_create(&input);
        sys::glslang_shader_set_preamble(shader, preamble.as_ptr());
        let result = match sys::glslang_shader_preprocess(shader, &input) {
            0 => Err(copy_text(sys::glslang_shader_get_info_log(shader))),
            _ => Ok(copy_text(sys::glslang_shader_get_preprocessed_code(shader))),
        };
        sys::glslang_shader_delete(shader);
        result
    };
    includes.includer.check()?;
    result.map_err(Failure::Rejected)
}

fn input(
    code: &CStr,
    settings: &Settings,
    limits: &ResourceLimits,
    includes: &Includes,
) -> sys::glslang_input_t {
    use sys::glslang_messages_t as Messages;
    use sys::glslang_target_client_version_t as Client;
    use sys::glslang_target_language_version_t as Target;
    sys::glslang_input_t {
        language: sys::glslang_source_t::GLSL,
        stage: stage(settings.stage.unwrap_or(Stage::Compute)),
        client: sys::glslang_client_t::Vulkan,
        client_version: match settings.vulkan() {
            VulkanVersion::V1_0 => Client::Vulkan1_0,
            VulkanVersion::V1_1 => Client::Vulkan1_1,
            VulkanVersion::V1_2 => Client::Vulkan1_2,
            VulkanVersion::V1_3 => Client::Vulkan1_3,
            VulkanVersion::V1_4 => Client::Vulkan1_4,
        },
        target_language: sys::glslang_target_language_t::SPIRV,
        target_language_version: match settings.spirv {
            SpirvVersion::V1_0 => Target::SPIRV1_0,
            SpirvVersion::V1_1 => Target::SPIRV1_1,
            SpirvVersion::V1_2 => Target::SPIRV1_2,
            SpirvVersion::V1_3 => Target::SPIRV1_3,
            SpirvVersion::V1_4 => Target::SPIRV1_4,
            SpirvVersion::V1_5 => Target::SPIRV1_5,
            SpirvVersion::V1_6 => Target::SPIRV1_6,
        },
        code: code.as_ptr(),
        default_version: 100,
        default_profile: sys::glslang_profile_t::None,
        force_default_version_and_profile: 0,
        forward_compatible: 0,
        messages: Messages::SPV_RULES | Messages::VULKAN_RULES | Messages::CASCADING_ERRORS,
        // `ResourceLimits` is a transparent wrapper of the C struct.
        resource: ptr::from_ref(limits).cast(),
        callbacks: sys::glsl_include_callbacks_t {
            include_system: Some(include),
            include_local: Some(include),
            free_include_result: Some(release),
        },
        callbacks_ctx: ptr::from_ref(includes).cast_mut().cast(),
    }
}

/// With `debug_source`, a file's name and text, the module gets debug information.
///
/// # Safety
///
/// glslang must have been started, and the pointers in `input` must be valid throughout the call.
unsafe fn compile(
    input: &sys::glslang_input_t,
    preamble: &CStr,
    debug_source: Option<(&CStr, &str)>,
) -> Result<Output, Failure> {
    // SAFETY: the caller vouches for `input`, which glslang keeps a pointer to and which, like
    // `preamble`, outlives the shader. The shader and the program come from `new`, so they are not
    // null; each is deleted once, the program first, after all that they own has been copied. Each
    // step runs only if the one before it succeeded, so the program has the stage that it is asked
    // for. `words` has the size that glslang reports, and the options are booleans and pointers,
    // for which zero is valid.
    unsafe {
        let shader = sys::glslang_shader_create(input);
        sys::glslang_shader_set_preamble(shader, preamble.as_ptr());
        // The parser reads only this text, and preprocesses it itself.
        sys::glslang_shader_set_preprocessed_code(shader, input.code);
        let parsed = sys::glslang_shader_parse(shader, input) != 0;
        let mut log = copy_text(sys::glslang_shader_get_info_log(shader));

        let program = sys::glslang_program_create();
        sys::glslang_program_add_shader(program, shader);
        let linked = parsed && sys::glslang_program_link(program, input.messages.0) != 0;
        log += &copy_text(sys::glslang_program_get_info_log(program));

        let mut words = Vec::new();
        if linked {
            let mut options: sys::glslang_spv_options_t = std::mem::zeroed();
            options.disable_optimizer = true;
            if let Some((name, text)) = debug_source {
                options.generate_debug_info = true;
                sys::glslang_program_set_source_file(program, input.stage, name.as_ptr());
                sys::glslang_program_add_source_text(
                    program,
                    input.stage,
                    text.as_ptr().cast(),
                    text.len(),
                );
            }
            sys::glslang_program_SPIRV_generate_with_options(program, input.stage, &mut options);
            let messages = copy_text(sys::glslang_program_SPIRV_get_messages(program));
            if !messages.contains("error: ") && !messages.contains("Missing functionality: ") {
                words.resize(sys::glslang_program_SPIRV_get_size(program), 0);
                sys::glslang_program_SPIRV_get(program, words.as_mut_ptr());
            }
            log += &messages;
        }
        sys::glslang_program_delete(program);
        sys::glslang_shader_delete(shader);
        if words.is_empty() {
            Err(Failure::Rejected(log))
        } else {
            Ok(Output { words, log })
        }
    }
}

/// # Safety
///
/// `text` must be null or a C string.
unsafe fn copy_text(text: *const c_char) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: it is not null, so by the caller's promise it is a C string.
    unsafe { CStr::from_ptr(text) }
        .to_string_lossy()
        .into_owned()
}

unsafe extern "C" fn include(
    context: *mut c_void,
    name: *const c_char,
    _includer: *const c_char,
    depth: usize,
) -> *mut sys::glsl_include_result_t {
    // SAFETY: glslang passes back the `callbacks_ctx` of the input, an `Includes` that outlives the
    // compilation and is used on this thread only, and a C string as the name.
    let (includes, wanted) = unsafe { (&*context.cast::<Includes>(), copy_text(name)) };
    let Some(file) = includes.follow(&wanted, depth) else {
        return ptr::null_mut();
    };
    Box::into_raw(Box::new(sys::glsl_include_result_t {
        header_name: file.name.as_ptr(),
        header_data: file.numbered.as_ptr().cast(),
        header_length: file.numbered.len(),
    }))
}

unsafe extern "C" fn release(
    _context: *mut c_void,
    result: *mut sys::glsl_include_result_t,
) -> c_int {
    // SAFETY: glslang releases each result of `include` once, and never a null one.
    drop(unsafe { Box::from_raw(result) });
    0
}

fn stage(stage: Stage) -> sys::glslang_stage_t {
    use sys::glslang_stage_t as C;
    match stage {
        Stage::Vertex => C::Vertex,
        Stage::TessellationControl => C::TesselationControl,
        Stage::TessellationEvaluation => C::TesselationEvaluation,
        Stage::Geometry => C::Geometry,
        Stage::Fragment => C::Fragment,
        Stage::Compute => C::Compute,
        Stage::Task => C::Task,
        Stage::Mesh => C::Mesh,
        Stage::RayGeneration => C::RayGeneration,
        Stage::AnyHit => C::AnyHit,
        Stage::ClosestHit => C::ClosestHit,
        Stage::Miss => C::Miss,
        Stage::Intersection => C::Intersect,
        Stage::Callable => C::Callable,
    }
}
