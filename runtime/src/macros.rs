// These fronts pass `$crate` on, so that a renamed or re-exported dependency works.

/// Compiles or loads a shader, and generates its Rust side where the macro stands.
#[macro_export]
macro_rules! shader {
    ($($options:tt)*) => {
        $crate::__private::shader! { $crate; $($options)* }
    };
}

/// Fills a generated struct by its members' names.
#[macro_export]
macro_rules! pack {
    ($($literal:tt)*) => {
        $crate::__private::pack!($crate; $($literal)*)
    };
}
