//! Whether a mesh stage gets the payload that it declares (VUID-RuntimeSpirv-MeshEXT-10883).

use super::ErrorKind;
use super::stages::{stage_before, stage_label};
use crate::EntryPoint;
use crate::types::const_fn::Arg::Text;
use crate::types::const_fn::Message;
use spirv_inlay_reflect::Stage;

pub(super) const fn check(
    entries: &[EntryPoint<'_>],
    message: &mut Message,
) -> Result<(), ErrorKind> {
    each!(entry in entries => if let (Stage::Mesh, [read, ..]) = (entry.info.stage, entry.info.payloads) {
        let Some(task) = stage_before(entry.info, entries) else {
            message.write("{} reads the task payload `{}`, but there is no task stage", &[entry.info.label(), Text(read.text)]);
            message.help("link the task stage too, or remove the payload", &[]);
            return Err(ErrorKind::Payload);
        };
        let written = match task.payloads {
            [written, ..] if written.types == read.types => continue,
            [written, ..] => written.text,
            [] => "{}",
        };
        let args = [stage_label(entry.info, task), Text(read.text), stage_label(task, entry.info), Text(written)];
        message.write("{} reads the task payload `{}`, but {} writes `{}`", &args);
        message.help("declare the payload once, in a file that both include", &[]);
        return Err(ErrorKind::Payload);
    });
    Ok(())
}
