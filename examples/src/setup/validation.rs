use crate::Result;
use ash::{ext::debug_utils, vk};
use std::ffi::{CStr, c_void};
use std::sync::{Arc, Mutex, PoisonError};

type Messages = Mutex<Vec<String>>;

/// Collects the warnings and errors of the Khronos validation layer.
#[derive(Clone, Debug, Default)]
pub struct Validation(Arc<Messages>);

/// Feeds a [`Validation`] until it is dropped.
pub struct Messenger {
    utils: debug_utils::Instance,
    raw: vk::DebugUtilsMessengerEXT,
    _listener: Arc<Listener>,
}

/// The user data of a messenger's callback.
struct Listener {
    messages: Arc<Messages>,
    ignored: Option<&'static CStr>,
}

impl Validation {
    /// The layer's name.
    pub const LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

    /// The messages since the last call.
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Fails unless the layer is installed.
    pub fn require_layer(entry: &ash::Entry) -> Result<()> {
        // SAFETY: the call has no preconditions.
        let layers = unsafe { entry.enumerate_instance_layer_properties()? };
        let is_ours = |layer: &vk::LayerProperties| layer.layer_name_as_c_str() == Ok(Self::LAYER);
        if layers.iter().any(is_ours) {
            Ok(())
        } else {
            Err("the Khronos validation layer is not installed".into())
        }
    }

    /// Starts listening to `instance`, whichever crate made it. Messages whose ID is `ignored` are
    /// dropped.
    ///
    /// # Safety
    ///
    /// `instance` has `VK_EXT_debug_utils` if the layer is installed, and outlives the result.
    pub unsafe fn listen(
        &self,
        instance: vk::Instance,
        ignored: Option<&'static CStr>,
    ) -> Result<Messenger> {
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind,
        };
        // SAFETY: this is the loader that made the instance, which keeps it loaded.
        let utils = unsafe {
            let entry = ash::Entry::load()?;
            // wgpu would go on without the layer.
            Self::require_layer(&entry)?;
            debug_utils::Instance::new(&entry, &ash::Instance::load(entry.static_fn(), instance))
        };
        let messages = self.0.clone();
        let listener = Arc::new(Listener { messages, ignored });
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Kind::VALIDATION | Kind::PERFORMANCE)
            .pfn_user_callback(Some(record))
            .user_data(Arc::as_ptr(&listener).cast_mut().cast());
        // SAFETY: the caller vouches for the instance, and the result keeps the user data alive.
        let raw = unsafe { utils.create_debug_utils_messenger(&info, None)? };
        Ok(Messenger {
            utils,
            raw,
            _listener: listener,
        })
    }
}

impl Drop for Messenger {
    fn drop(&mut self) {
        // SAFETY: `listen` requires that the instance is still there.
        unsafe { self.utils.destroy_debug_utils_messenger(self.raw, None) };
    }
}

unsafe extern "system" fn record(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    listener: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: Vulkan passes valid data, and the pointer that `listen` gave it.
    let (id, text, listener) = unsafe {
        (
            (*data).message_id_name_as_c_str(),
            (*data).message_as_c_str(),
            &*listener.cast::<Listener>(),
        )
    };
    if id.is_some() && id == listener.ignored {
        return vk::FALSE;
    }
    let text = text.unwrap_or_default().to_string_lossy().into_owned();
    // The driver may crash on what the layer complains about, before anyone asks for the messages.
    eprintln!("{text}");
    listener
        .messages
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .push(text);
    vk::FALSE
}
