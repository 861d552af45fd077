//! Usage: `bindgen FOLDER MODULE.wasm…`

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().unwrap_or_default();
    arguments.try_for_each(|module| {
        let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
        bindgen
            .input_path(module)
            .web(true)?
            .omit_default_module_path(false)
            .generate(&folder)
    })
}
