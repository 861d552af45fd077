use core::fmt;
use spirv_inlay_reflect::{Scalar, WrappedMatrix};

/// A stage's input or output, as generated code describes it.
#[derive(Debug)]
#[doc(hidden)]
pub struct VariableInfo {
    pub name: &'static str,
    /// As the shader's language spells it.
    pub ty: &'static str,
    pub location: u32,
    pub component: u32,
    pub index: u32,
    pub scalar: Scalar,
    pub components: u32,
    pub columns: u32,
    /// 0 where it is no array.
    pub array_len: u32,
    pub patch: bool,
    pub per_primitive: bool,
    pub wrapped_matrix: Option<WrappedMatrix>,
    /// Another compiler would give each location a row of this matrix, and not a column.
    pub needs_order: bool,
}

impl VariableInfo {
    /// A scalar or a vector that starts its location, which most are.
    pub const fn new(
        name: &'static str,
        ty: &'static str,
        location: u32,
        scalar: Scalar,
        components: u32,
    ) -> Self {
        Self {
            name,
            ty,
            location,
            component: 0,
            index: 0,
            scalar,
            components,
            columns: 1,
            array_len: 0,
            patch: false,
            per_primitive: false,
            wrapped_matrix: None,
            needs_order: false,
        }
    }

    /// The same, where the array's elements are the rows of a matrix.
    pub const fn rows(mut self) -> Self {
        self.wrapped_matrix = Some(WrappedMatrix::Rows);
        self
    }

    /// The same, where they are its columns.
    pub const fn columns(mut self, needs_order: bool) -> Self {
        self.wrapped_matrix = Some(WrappedMatrix::Columns);
        self.needs_order = needs_order;
        self
    }

    /// As the source declares it: the length of its array or 0, and the vectors in each element.
    pub(crate) const fn declared_shape(&self) -> (u32, u32) {
        match self.wrapped_matrix {
            Some(_) => (0, self.array_len),
            None => (self.array_len, self.columns),
        }
    }

    /// Whether each location of a matrix holds a row of the source's. `transposed` is the module's.
    pub(crate) const fn holds_rows(&self, transposed: bool) -> bool {
        match self.wrapped_matrix {
            Some(matrix) => matches!(matrix, WrappedMatrix::Rows),
            None => transposed,
        }
    }

    /// `position` of `input.position`.
    pub(crate) const fn short_name(&self) -> &'static str {
        crate::types::const_fn::after_last(b'.', self.name)
    }

    /// How many vectors it has.
    pub(crate) const fn vectors(&self) -> u32 {
        self.columns.saturating_mul(if self.array_len == 0 {
            1
        } else {
            self.array_len
        })
    }

    /// Three or four 64-bit components take two locations.
    pub(crate) const fn locations_per_vector(&self) -> u32 {
        if self.scalar.size() == 8 && self.components > 2 {
            2
        } else {
            1
        }
    }
}

/// An input or an output of a stage. Built-ins are left out, blocks and structs are listed member
/// by member, and the per-vertex array of tessellation, geometry and mesh stages is taken off.
#[derive(Clone, Copy)]
pub struct StageVariable<'a>(pub(crate) &'a VariableInfo);

impl<'a> StageVariable<'a> {
    /// Its name, such as `normal` or `light.color`. Empty if the module has none.
    pub const fn name(&self) -> &'a str {
        self.0.name
    }

    /// Its first location.
    pub const fn location(&self) -> u32 {
        self.0.location
    }

    /// How many locations it takes.
    pub const fn location_count(&self) -> u32 {
        self.0
            .vectors()
            .saturating_mul(self.0.locations_per_vector())
    }

    /// Its first component in the location.
    pub const fn component(&self) -> u32 {
        self.0.component
    }

    /// The `index` of a fragment output, for dual-source blending.
    pub const fn index(&self) -> u32 {
        self.0.index
    }

    /// What it is made of.
    pub const fn scalar(&self) -> Scalar {
        self.0.scalar
    }

    /// The length of each of its vectors; 1 for a scalar.
    pub const fn component_count(&self) -> u32 {
        self.0.components
    }

    /// How many vectors a matrix has; 1 for anything else.
    pub const fn column_count(&self) -> u32 {
        self.0.columns
    }

    /// The length of an array, with all dimensions multiplied.
    pub const fn array_len(&self) -> Option<u32> {
        if self.0.array_len == 0 {
            None
        } else {
            Some(self.0.array_len)
        }
    }

    /// Whether there is one for each patch, and not for each vertex.
    pub const fn is_patch(&self) -> bool {
        self.0.patch
    }
}

impl fmt::Debug for StageVariable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StageVariable")
            .field("name", &self.name())
            .field("type", &self.0.ty)
            .field("location", &self.location())
            .field("component", &self.component())
            .finish_non_exhaustive()
    }
}
