use super::{Array, Component, Element, Pack, TightArray, Unaligned};
use bytemuck::{Pod, Zeroable};
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};
use core::{array, fmt};

/// A matrix of `ROWS` by `COLS`, stored as the shader stores it.
///
/// Rows and columns are those of the shader's source: `matrix[(r, c)]` is `m[c][r]` in GLSL and
/// `m[r][c]` in HLSL and Slang. It converts from and to the matrices of the math libraries. A nested array could be rows or columns, so its methods say which.
///
/// ```
/// use spirv_inlay::{ColumnMajor, Matrix};
///
/// // A std140 `mat3x2`: three columns of two values, each followed by two unused ones.
/// let m = Matrix::<f32, 2, 3, ColumnMajor<2>>::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
/// assert_eq!(m[(1, 0)], 4.0);
/// assert_eq!(m.to_cols(), [[1.0, 4.0], [2.0, 5.0], [3.0, 6.0]]);
/// assert_eq!(size_of_val(&m), 48);
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Matrix<
    T: Component,
    const ROWS: usize,
    const COLS: usize,
    S: MatrixStorage = ColumnMajor,
>(S::Data<T, ROWS, COLS>);

/// The storage order of a [`Matrix`]: [`ColumnMajor`], [`RowMajor`], or [`Tight`] around either.
pub trait MatrixStorage: sealed::Storage {}

impl<S: sealed::Storage> MatrixStorage for S {}

mod sealed {
    use super::{Component, Pod};

    pub trait Storage: Copy + 'static {
        /// Made of `T` and of bytes alone, so it has `T`'s alignment.
        type Data<T: Component, const ROWS: usize, const COLS: usize>: Pod;
        const ROW_MAJOR: bool;
        const GAP: usize;
    }
}

/// One column after another, each followed by `GAP` unused scalars.
#[derive(Clone, Copy, Debug)]
pub enum ColumnMajor<const GAP: usize = 0> {}

/// One row after another, each followed by `GAP` unused scalars.
#[derive(Clone, Copy, Debug)]
pub enum RowMajor<const GAP: usize = 0> {}

/// The order `S`, with a gap after only the first `HEAD` vectors: the next member starts right
/// after the last one.
#[derive(Clone, Copy, Debug)]
pub struct Tight<S, const HEAD: usize>(PhantomData<S>);

macro_rules! order {
    ($order:ident, $row_major:literal, $len:ident, $count:ident) => {
        impl<const GAP: usize> sealed::Storage for $order<GAP> {
            type Data<T: Component, const ROWS: usize, const COLS: usize> =
                Array<[T; $len], $count, GAP>;
            const ROW_MAJOR: bool = $row_major;
            const GAP: usize = GAP;
        }

        impl<const GAP: usize, const HEAD: usize> sealed::Storage for Tight<$order<GAP>, HEAD> {
            type Data<T: Component, const ROWS: usize, const COLS: usize> =
                TightArray<[T; $len], $count, GAP, HEAD>;
            const ROW_MAJOR: bool = $row_major;
            const GAP: usize = GAP;
        }
    };
}

order!(ColumnMajor, false, ROWS, COLS);
order!(RowMajor, true, COLS, ROWS);

impl<T: Component, const ROWS: usize, const COLS: usize, S: MatrixStorage>
    Matrix<T, ROWS, COLS, S>
{
    /// Whether it is stored row-major.
    pub const ROW_MAJOR: bool = S::ROW_MAJOR;

    /// Bytes from one stored row or column to the next.
    pub const STRIDE: usize = Self::STEP * size_of::<T>();

    const STEP: usize = S::GAP + if S::ROW_MAJOR { COLS } else { ROWS };

    /// Calls `value` with each row and column.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(usize, usize) -> T) -> Self {
        let mut matrix = Self::zeroed();
        for col in 0..COLS {
            for row in 0..ROWS {
                matrix[(row, col)] = value(row, col);
            }
        }
        matrix
    }

    /// The matrix with these columns.
    #[inline]
    pub fn from_cols(cols: [[T; ROWS]; COLS]) -> Self {
        Self::from_fn(|row, col| cols[col][row])
    }

    /// The matrix with these rows.
    #[inline]
    pub fn from_rows(rows: [[T; COLS]; ROWS]) -> Self {
        Self::from_fn(|row, col| rows[row][col])
    }

    /// Its columns.
    #[inline]
    pub fn to_cols(&self) -> [[T; ROWS]; COLS] {
        array::from_fn(|col| array::from_fn(|row| self[(row, col)]))
    }

    /// Its rows.
    #[inline]
    pub fn to_rows(&self) -> [[T; COLS]; ROWS] {
        array::from_fn(|row| array::from_fn(|col| self[(row, col)]))
    }

    #[inline]
    #[track_caller]
    fn position((row, col): (usize, usize)) -> usize {
        assert!(
            row < ROWS && col < COLS,
            "({row}, {col}) is outside a {ROWS} by {COLS} matrix"
        );
        if S::ROW_MAJOR {
            row * Self::STEP + col
        } else {
            col * Self::STEP + row
        }
    }
}

// SAFETY: transparent over a `Pod`.
unsafe impl<T: Component, const R: usize, const C: usize, S: MatrixStorage> Zeroable
    for Matrix<T, R, C, S>
{
}
// SAFETY: transparent over a `Pod`.
unsafe impl<T: Component, const R: usize, const C: usize, S: MatrixStorage> Pod
    for Matrix<T, R, C, S>
{
}
// SAFETY: it is `Pod`, and every (sealed) storage has `T`'s alignment.
unsafe impl<T: Component, const R: usize, const C: usize, S: MatrixStorage> Element
    for Matrix<T, R, C, S>
{
    type Slot = T::Slot;
}

/// By `(row, column)`.
impl<T: Component, const R: usize, const C: usize, S: MatrixStorage> Index<(usize, usize)>
    for Matrix<T, R, C, S>
{
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, index: (usize, usize)) -> &T {
        &bytemuck::cast_slice(array::from_ref(self))[Self::position(index)]
    }
}

impl<T: Component, const R: usize, const C: usize, S: MatrixStorage> IndexMut<(usize, usize)>
    for Matrix<T, R, C, S>
{
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, index: (usize, usize)) -> &mut T {
        &mut bytemuck::cast_slice_mut(array::from_mut(self))[Self::position(index)]
    }
}

/// [`Matrix::from_cols`], for generated constants.
#[doc(hidden)]
pub const fn matrix<T: Component, const ROWS: usize, const COLS: usize>(
    cols: [[T; ROWS]; COLS],
) -> Matrix<T, ROWS, COLS> {
    // SAFETY: without gaps, a column-major matrix is its columns, and both types are `Pod`.
    unsafe { core::mem::transmute_copy(&cols) }
}

/// A matrix with the bytes of `Matrix<T, ROWS, COLS, ColumnMajor<GAP>>`. A struct without names that
/// has those bytes too accepts it.
#[doc(hidden)]
pub trait Columns<T, const ROWS: usize, const COLS: usize, const GAP: usize> {}

impl<T: Component, const R: usize, const C: usize, const GAP: usize> Columns<T, R, C, GAP>
    for Matrix<T, R, C, ColumnMajor<GAP>>
{
}

impl<T, U, const R: usize, const C: usize, S, Z> Pack<Matrix<U, R, C, Z>> for Matrix<T, R, C, S>
where
    T: Component + Pack<U>,
    U: Component,
    S: MatrixStorage,
    Z: MatrixStorage,
{
    #[inline]
    fn pack(matrix: Matrix<U, R, C, Z>) -> Self {
        Self::from_fn(|row, col| T::pack(matrix[(row, col)]))
    }
}

impl<T, const R: usize, const C: usize, S, Z> Pack<Unaligned<Matrix<T, R, C, Z>>>
    for Matrix<T, R, C, S>
where
    T: Component,
    S: MatrixStorage,
    Z: MatrixStorage,
{
    #[inline]
    fn pack(matrix: Unaligned<Matrix<T, R, C, Z>>) -> Self {
        Self::from_cols(matrix.get().to_cols())
    }
}

impl<T: Component, const R: usize, const C: usize, S: MatrixStorage> Default
    for Matrix<T, R, C, S>
{
    /// All zeros, like the structs that hold it.
    fn default() -> Self {
        Self::zeroed()
    }
}

impl<T: Component + PartialEq, const R: usize, const C: usize, S: MatrixStorage> PartialEq
    for Matrix<T, R, C, S>
{
    fn eq(&self, other: &Self) -> bool {
        self.to_cols() == other.to_cols()
    }
}

impl<T: Component + PartialOrd, const R: usize, const C: usize, S: MatrixStorage> PartialOrd
    for Matrix<T, R, C, S>
{
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        self.to_cols().partial_cmp(&other.to_cols())
    }
}

impl<T: Component + fmt::Debug, const R: usize, const C: usize, S: MatrixStorage> fmt::Debug
    for Matrix<T, R, C, S>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matrix")
            .field("cols", &self.to_cols())
            .finish()
    }
}
