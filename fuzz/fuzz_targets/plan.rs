//! Any words give Rust that parses and defines no name twice, or an error.
#![no_main]

use std::collections::HashSet;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use spirv_inlay_fuzz::{mutator, words};
use syn::{Ident, ImplItem, Item, ext::IdentExt};

fuzz_target!(|bytes: &[u8]| {
    if let Some(code) = spirv_inlay_codegen::fuzz_plan(&words(bytes)) {
        // The text has an ellipsis in the place of the module's words.
        let code = code.replace("b\"…\"", "b\"\"");
        let file = syn::parse_file(&code).unwrap_or_else(|error| panic!("{error} in {code}"));
        check_names(&file.items);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutator(data, size, max_size, seed)
});

fn check_names(items: &[Item]) {
    let (mut types, mut values) = (Vec::new(), Vec::new());
    for item in items {
        match item {
            Item::Const(constant) if constant.ident != "_" => values.push(&constant.ident),
            Item::Type(alias) => types.push(&alias.ident),
            Item::Struct(holder) => {
                types.push(&holder.ident);
                assert_distinct(holder.fields.iter().flat_map(|field| &field.ident));
            }
            Item::Mod(module) => {
                types.push(&module.ident);
                module
                    .content
                    .iter()
                    .for_each(|(_, items)| check_names(items));
            }
            Item::Impl(block) => {
                assert_distinct(block.items.iter().filter_map(|item| match item {
                    ImplItem::Fn(method) => Some(&method.sig.ident),
                    _ => None,
                }))
            }
            _ => {}
        }
    }
    assert_distinct(types);
    assert_distinct(values);
}

fn assert_distinct<'a>(names: impl IntoIterator<Item = &'a Ident>) {
    let mut seen = HashSet::new();
    for name in names {
        assert!(
            seen.insert(name.unraw().to_string()),
            "`{name}` is defined twice"
        );
    }
}
