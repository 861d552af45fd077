//! Replaces the markers of the [rewrite](spirv_inlay_core::adapter::reflect::portable) by what they stand for.

use alloc::vec::Vec;
use naga::{Expression, ImageQuery};

/// Whether there were any.
pub(super) fn replace(module: &mut naga::Module) -> bool {
    let mut has_markers = false;
    // naga's reader makes every entry point a wrapper around one of these.
    for (_, function) in module.functions.iter_mut() {
        has_markers |= replace_in(function, &module.global_variables, &module.types);
    }
    has_markers
}

fn replace_in(
    function: &mut naga::Function,
    variables: &naga::Arena<naga::GlobalVariable>,
    types: &naga::UniqueArena<naga::Type>,
) -> bool {
    let all = &function.expressions;
    let is_multisampled = |mut image: naga::Handle<Expression>| {
        if let Expression::Access { base, .. } = all[image] {
            image = base;
        }
        let mut ty = match all[image] {
            Expression::GlobalVariable(variable) => variables[variable].ty,
            Expression::FunctionArgument(index) => function.arguments[index as usize].ty,
            _ => return false,
        };
        if let naga::TypeInner::BindingArray { base, .. } = types[ty].inner {
            ty = base;
        }
        matches!(types[ty].inner, naga::TypeInner::Image { class, .. } if class.is_multisampled())
    };
    let meaning = |expression: &Expression| match *expression {
        Expression::ImageQuery {
            image,
            query: query @ (ImageQuery::NumLevels | ImageQuery::NumSamples),
        } if (query == ImageQuery::NumLevels) == is_multisampled(image) => {
            let query = ImageQuery::NumLayers;
            Some(Expression::ImageQuery { image, query })
        }
        Expression::Binary {
            op: naga::BinaryOperator::Equal,
            left,
            right,
        } if left == right => match all[left] {
            Expression::AccessIndex { base, .. }
                if matches!(
                    all[base],
                    Expression::AtomicResult {
                        comparison: true,
                        ..
                    }
                ) =>
            {
                Some(Expression::AccessIndex { base, index: 1 })
            }
            _ => None,
        },
        Expression::Splat { size, value }
            if matches!(
                all[value],
                Expression::ImageSample {
                    gather: Some(_),
                    ..
                }
            ) =>
        {
            let pattern = naga::SwizzleComponent::XYZW;
            Some(Expression::Swizzle {
                size,
                vector: value,
                pattern,
            })
        }
        _ => None,
    };
    let found = Vec::from_iter(all.iter().filter_map(|(at, own)| Some((at, meaning(own)?))));
    for (at, meaning) in &found {
        function.expressions[*at] = meaning.clone();
    }
    !found.is_empty()
}
