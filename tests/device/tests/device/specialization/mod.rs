//! The driver's specialization, the evaluator and the baked module agree on every operation.

// The tests of `reflect` use more of these than is needed here.
#[allow(dead_code)]
#[path = "../../../../../reflect/tests/reflect/support"]
mod support {
    pub mod assemble;
    pub mod operands;
    pub mod random;
    pub mod reference;
    pub mod text;
}

mod batch;
mod composites;
mod scalars;
