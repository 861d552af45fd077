//! What must hold for any words at all. The mutation test and the fuzz targets both check it.

use spirv_inlay_reflect::binary::{Module, whole_instructions};
use spirv_inlay_reflect::edit::Editor;
use spirv_inlay_reflect::{
    Error, Interface, Length, Node, ResourceCount, Scalar, SizeRole, Type, TypeIndex, bake,
    evaluate, reflect, strip,
};

use super::random::Random;

/// Returns whether the module was accepted.
pub fn check_reflection(words: &[u32]) -> bool {
    if let Ok(module) = Module::parse(words) {
        let mut end = 5;
        for instruction in module.instructions() {
            assert_eq!(instruction.word_offset(), end);
            end += instruction.words().len();
            if let Some(id) = instruction.result_id() {
                assert_eq!(module.definition(id), Some(instruction));
            }
        }
        assert_eq!(end, words.len(), "the module was shortened");
        if let Ok(written) = Editor::new(&module).and_then(Editor::write) {
            assert_eq!(
                opcodes(&written),
                opcodes(words),
                "the editor lost something"
            );
        }
    }
    let whole = whole_instructions(words);
    assert_eq!(whole.clone().last(), whole.fold(None, |_, it| Some(it)));
    let reflected = reflect(words);
    match &reflected {
        Ok(interface) => check_positions(interface),
        Err(error) => check_error(error, words),
    }
    if let Ok(unlisted) = spirv_inlay_reflect::unlist_unused(words) {
        assert!(unlisted.len() <= words.len() && Module::parse(&unlisted).is_ok());
    }
    reflected.is_ok()
}

fn opcodes(words: &[u32]) -> Vec<u16> {
    let mut opcodes = Vec::from_iter(whole_instructions(words).map(|it| it.opcode()));
    opcodes.sort_unstable();
    opcodes
}

fn check_error(error: &Error, words: &[u32]) {
    assert!(!error.to_string().is_empty());
    assert!(error.word_offset().is_none_or(|at| at <= words.len()));
}

/// Users index with these, so each must be in range and of the promised kind.
fn check_positions(interface: &Interface) {
    for (position, node) in (0..).zip(&interface.nodes) {
        assert!(node.operands().iter().all(|&operand| operand < position));
        if let Node::Input { constant, .. } = *node {
            assert!((constant as usize) < interface.spec_constants.len());
        }
    }
    for size in &interface.sizes {
        assert!((size.node as usize) < interface.nodes.len());
        if let SizeRole::Workgroup { entry_point, axis } = size.role {
            assert!(entry_point < interface.entry_points.len() && axis < 3);
        }
    }
    let defaults = values(interface, &[]);
    let check_length = |length| match length {
        Length::Fixed(length) => assert!(length > 0),
        Length::Specialized { node, default } => {
            assert!(default == 0 || defaults[node as usize] == Some(default.into()));
            let is_listed = interface.sizes.iter().any(|size| size.node == node);
            assert!(is_listed, "nothing would check this size");
        }
        Length::Runtime => {}
    };
    let check_block = |block: TypeIndex| assert!(matches!(interface[block], Type::Struct(_)));

    for (position, ty) in (0..).zip(&interface.types) {
        match ty {
            Type::Array {
                element,
                length,
                stride,
            } => {
                assert!(element.0 < position && *stride > 0);
                check_length(*length);
            }
            Type::Struct(holder) => assert!(holder.members.iter().all(|m| m.ty.0 < position)),
            Type::Address {
                target: Some(target),
                stride,
            } => {
                let mut pointees = interface.pointees.iter();
                assert!(pointees.any(|found| (found.ty, found.stride) == (*target, *stride)));
            }
            _ => {}
        }
    }
    for pointee in &interface.pointees {
        assert!((pointee.ty.0 as usize) < interface.types.len());
    }
    for resource in &interface.resources {
        resource.block.into_iter().for_each(check_block);
        if let ResourceCount::Array(length) = resource.count {
            check_length(length);
        }
    }
    let blocks = interface
        .push_blocks
        .iter()
        .chain(&interface.shader_records);
    blocks.for_each(|block| check_block(block.ty));
    for entry in &interface.entry_points {
        let resources = interface.resources.len();
        assert!(entry.resources.iter().all(|used| used.resource < resources));
        assert!(entry.push_block < Some(interface.push_blocks.len()));
        assert!(entry.shader_record < Some(interface.shader_records.len()));
        for length in entry.workgroup_size.into_iter().flatten() {
            assert_ne!(length, Length::Runtime);
            check_length(length);
        }
    }
}

fn values(interface: &Interface, set: &[Option<u64>]) -> Vec<Option<u64>> {
    let mut values = vec![Ok(0); interface.nodes.len()];
    evaluate(&interface.nodes, set, &mut values);
    values.into_iter().map(Result::ok).collect()
}

/// Bakes with values drawn from `random`. Returns whether that gave a module.
pub fn check_baking(words: &[u32], random: &mut Random) -> bool {
    let Ok(before) = reflect(words) else {
        assert!(bake(words, &[]).is_err());
        return false;
    };
    let (mut given, mut set) = (Vec::new(), Vec::new());
    for constant in &before.spec_constants {
        let any = random.bits();
        let bits = random.pick(&[0, 1, 1, 2, 3, any % 70, 1 << 31, u64::MAX, any]);
        let mask = match constant.scalar {
            Scalar::Bool => 1,
            scalar => u64::MAX >> (64 - 8 * scalar.size()),
        };
        let value = (random.below(3) > 0).then_some(bits & mask);
        given.extend(value.map(|bits| (constant.id, bits)));
        set.push(value);
    }
    let baked = match bake(words, &given) {
        Ok(baked) => baked,
        Err(error) => {
            check_error(&error, words);
            return false;
        }
    };
    Module::parse(&baked).expect("the baked module should be whole");
    // The values may take a block past the limit of its size.
    let Ok(after) = reflect(&baked) else {
        return true;
    };
    assert_eq!(after.spec_constants, []);
    let values = values(&before, &set);
    let fixed = |length| match length {
        Length::Specialized { node, .. } => Length::Fixed(values[node as usize].unwrap() as u32),
        length => length,
    };
    for (before, after) in before.entry_points.iter().zip(&after.entry_points) {
        let expected = before.workgroup_size.map(|size| size.map(fixed));
        assert_eq!(after.workgroup_size, expected);
    }
    true
}

pub fn check_stripping(words: &[u32]) {
    let stripped = match strip(words) {
        Ok(stripped) => stripped,
        Err(error) => return check_error(&error, words),
    };
    assert!(stripped.len() <= words.len());
    if let (Ok(before), Ok(after)) = (reflect(words), reflect(&stripped)) {
        let bindings = |interface: Interface| -> Vec<_> {
            let resources = interface.resources.into_iter();
            resources.map(|r| (r.set, r.binding, r.kind)).collect()
        };
        assert_eq!(bindings(before), bindings(after));
    }
}

/// The rewrite for wgpu gives an error, or words that are a module again.
#[cfg(feature = "portable")]
pub fn check_rewriting(words: &[u32]) {
    if let Ok(rewritten) = spirv_inlay_reflect::portable::rewrite(words, &Default::default()) {
        let mut rest = &rewritten[5..];
        while let [first, ..] = rest {
            assert_ne!(first >> 16, 0);
            rest = &rest[(first >> 16) as usize..];
        }
    }
}
