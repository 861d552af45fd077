//! All that the host gives a pipeline, checked against its program.

mod lists;
mod pushes;
mod sets;
mod stages;
mod targets;
mod varyings;

pub use lists::{HasSet, PushList, PushType, SetList};
pub use targets::Target;
pub(crate) use targets::{constant_for, output_at};

use super::set::SetInfo;
use super::structs::{Report, Reported};
use super::variants::{Choices, in_each_variant, is_any_open};
use crate::interface::specialization::{Specializes, Values};
use crate::types::const_fn::Arg::{Number, Text};
use crate::{
    EntryPoint, Error, ErrorKind, Program, ShaderVariant, SpecializationInfo, Stage, VertexBuffer,
    VertexInput,
};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

#[doc = include_str!("pipeline.md")]
pub struct Pipeline<'a, Sets = (), Push = ()> {
    linked: &'a [EntryPoint<'a>],
    /// The entry points once any was replaced, else empty.
    replaced: Vec<EntryPoint<'a>>,
    pub(crate) host: Host<'a>,
    types: PhantomData<fn() -> (Sets, Push)>,
}

/// What the host supplies.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Host<'a> {
    pub kind: PipelineKind,
    pub sets: &'static [&'static SetInfo],
    pub pushes: &'static [PushType],
    pub buffers: &'a [VertexBuffer],
    pub targets: &'a [Target],
    /// For whole modules, in place of those of their entry points.
    pub values: [Option<SpecializationInfo<'a>>; MOST_SPECIALIZED],
    choices: Choices,
}

/// A `const fn` cannot allocate. No graphics pipeline has more modules.
const MOST_SPECIALIZED: usize = 5;

/// Which constructor made a [`Pipeline`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PipelineKind {
    /// [`Pipeline::compute`].
    Compute,
    /// [`Pipeline::graphics`].
    Graphics,
    /// [`Pipeline::ray_tracing`].
    RayTracing,
}

impl<'a, Sets, Push> Pipeline<'a, Sets, Push> {
    /// A compute pipeline.
    ///
    /// # Panics
    ///
    /// When `program` is not one compute stage, or `Sets` or `Push` do not fit it. In a `const` that
    /// is a compile error.
    #[track_caller]
    pub const fn compute(program: Program<'a>) -> Self
    where
        Sets: SetList,
        Push: PushList,
    {
        Self::new(program, PipelineKind::Compute, &[], &[])
    }

    /// A graphics pipeline. `buffers` are bound in this order, and `targets` are the color
    /// attachments in theirs. A mesh pipeline has no buffers.
    ///
    /// # Panics
    ///
    /// When anything does not fit `program`. In a `const` that is a compile error.
    #[track_caller]
    pub const fn graphics(
        program: Program<'a>,
        buffers: &'a [VertexBuffer],
        targets: &'a [Target],
    ) -> Self
    where
        Sets: SetList,
        Push: PushList,
    {
        Self::new(program, PipelineKind::Graphics, buffers, targets)
    }

    /// A ray-tracing pipeline.
    ///
    /// # Panics
    ///
    /// When `Sets` or `Push` do not fit `program`, or a stage receives a payload that none sends. In
    /// a `const` that is a compile error.
    #[track_caller]
    pub const fn ray_tracing(program: Program<'a>) -> Self
    where
        Sets: SetList,
        Push: PushList,
    {
        Self::new(program, PipelineKind::RayTracing, &[], &[])
    }

    #[track_caller]
    const fn new(
        program: Program<'a>,
        kind: PipelineKind,
        buffers: &'a [VertexBuffer],
        targets: &'a [Target],
    ) -> Self
    where
        Sets: SetList,
        Push: PushList,
    {
        let host = Host {
            kind,
            sets: Sets::SETS,
            pushes: Push::TYPES,
            buffers,
            targets,
            values: [None; MOST_SPECIALIZED],
            choices: program.choices,
        };
        let mut report = Report::new();
        if host.supplies(program.entries, &mut report).is_err()
            || pushes::check_wanted(host.pushes, program.entries, &mut report.message).is_err()
        {
            panic!("{}", report.message.text());
        }
        Self {
            linked: program.entries,
            replaced: Vec::new(),
            host,
            types: PhantomData,
        }
    }

    /// The same pipeline with `values` in every stage of their shader. Call it once for each shader.
    ///
    /// ```
    /// use spirv_inlay::{Pipeline, Program, Stage};
    ///
    /// mod idle {
    ///     spirv_inlay::shader! { stage: "compute", src: "
    ///         #version 450
    ///         layout(local_size_x_id = 0) in;
    ///         void main() {}
    ///     " }
    /// }
    /// const IDLING: Pipeline = Pipeline::compute(Program::link(&[idle::entry::MAIN]));
    /// const WIDE: Pipeline = IDLING.specialized(&idle::Specialization::new().with_local_size_x(64));
    ///
    /// assert_eq!(WIDE.entry(Stage::Compute).unwrap().workgroup_size(), Some([64, 1, 1]));
    /// ```
    ///
    /// # Panics
    ///
    /// When the values are another shader's, break this one or its sets, or are for a sixth shader.
    /// In a `const` that is a compile error. [`with`](Self::with) returns an error instead.
    #[must_use]
    #[track_caller]
    pub const fn specialized<const N: usize>(mut self, values: &'a impl Specializes<N>) -> Self {
        let (values, mut at) = (Values::for_stages(values, self.entries()), 0);
        while let Some(earlier) = &self.host.values[at]
            && earlier.module.fingerprint != values.module.fingerprint
        {
            at += 1;
            assert!(
                at < MOST_SPECIALIZED,
                "`specialized` takes the values of five shaders at most\nhelp: give the others with `with`"
            );
        }
        self.host.values[at] = Some(values);
        let mut report = Report::new();
        if sets::check_supplied(self.host.sets, self.program(), &mut report).is_err() {
            panic!("{}", report.message.text());
        }
        self
    }

    /// The same pipeline in one variant, for each stage that has this `Variant` type. An adapter creates
    /// a pipeline only once each stage has one. Nothing is checked again.
    ///
    /// ```
    /// use spirv_inlay::{Pipeline, Program, Stage};
    ///
    /// mod idle {
    ///     spirv_inlay::shader! { stage: "compute", variants: { WIDTH: { Narrow: 8, Wide: 64 } }, src: "
    ///         #version 450
    ///         layout(local_size_x = WIDTH) in;
    ///         void main() {}
    ///     " }
    /// }
    /// const IDLING: Pipeline = Pipeline::compute(Program::link(&[idle::entry::MAIN]));
    ///
    /// let wide = IDLING.variant(idle::Variant { width: idle::Width::Wide })?;
    /// assert_eq!(wide.entry(Stage::Compute).unwrap().workgroup_size(), Some([64, 1, 1]));
    /// # Ok::<(), spirv_inlay::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When no stage has that type, or `except:` leaves the variant out.
    pub fn variant(&self, variant: impl ShaderVariant) -> Result<Self, Error> {
        let mut chosen = self.clone();
        chosen.host.choices = self.program().variant(variant)?.choices;
        Ok(chosen)
    }

    /// The same pipeline with `entry` in its stage's place: a specialized entry point, or another
    /// shader's. It may use less than the pipeline supplies. Other stages of its module take its
    /// values, unless they have their own.
    ///
    /// ```
    /// use spirv_inlay::{Pipeline, Program, Stage};
    ///
    /// mod idle {
    ///     spirv_inlay::shader! { stage: "compute", src: "
    ///         #version 450
    ///         layout(local_size_x_id = 0) in;
    ///         void main() {}
    ///     " }
    /// }
    /// const IDLING: Pipeline = Pipeline::compute(Program::link(&[idle::entry::MAIN]));
    ///
    /// let wide = idle::Specialization::new().with_local_size_x(64);
    /// let pipeline = IDLING.with(wide.specialize(idle::entry::MAIN)?)?;
    /// assert_eq!(pipeline.entry(Stage::Compute).unwrap().workgroup_size(), Some([64, 1, 1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When `entry` does not link with the other stages, or needs something that the pipeline does
    /// not supply. Where ray tracing has its stage several times, `entry` must be a specialization
    /// of exactly one of them: otherwise use [`with_at`](Self::with_at).
    pub fn with(&self, entry: EntryPoint<'a>) -> Result<Self, Error> {
        let entries = self.entries();
        let positions = |is_wanted: &dyn Fn(&EntryPoint<'_>) -> bool| -> Vec<usize> {
            (0..entries.len())
                .filter(|&at| is_wanted(&entries[at]))
                .collect()
        };
        let of_stage = positions(&|own| own.stage() == entry.stage());
        match (&of_stage[..], &positions(&|own| own.is(&entry))[..]) {
            ([index], _) | (_, [index]) => self.with_at(*index, entry),
            _ => {
                let mut report = Report::new();
                let args = [
                    entry.info.label(),
                    Text(entry.stage().name()),
                    Number(of_stage.len()),
                ];
                report
                    .message
                    .write("{} is a {} stage, of which the pipeline has {}", &args);
                let advice = if of_stage.is_empty() {
                    "link that stage into its `Program`"
                } else {
                    "say which with `with_at`"
                };
                report.message.help(advice, &[]);
                Err(Error::new(ErrorKind::Pipeline, &report.message))
            }
        }
    }

    /// Like [`with`](Self::with), in place of the entry point at `index` of the list that was linked.
    ///
    /// # Errors
    ///
    /// As [`with`](Self::with), and when there is no entry point of that stage at `index`.
    pub fn with_at(&self, index: usize, entry: EntryPoint<'a>) -> Result<Self, Error> {
        let entries = self.entries().iter();
        let mut entries =
            Vec::from_iter(entries.map(|own| own.with_values_among(&self.host.values)));
        let Some(place) = entries
            .get_mut(index)
            .filter(|own| own.stage() == entry.stage())
        else {
            let mut report = Report::new();
            let args = [
                entry.info.label(),
                Text(entry.stage().name()),
                Number(index),
            ];
            report.message.write(
                "{} is a {} stage, and the program has none at index {}",
                &args,
            );
            return Err(Error::new(ErrorKind::Pipeline, &report.message));
        };
        *place = entry;
        let mut host = self.host;
        host.values = [None; MOST_SPECIALIZED];
        host.check(&entries)?;
        Ok(Self {
            replaced: entries,
            host,
            ..*self
        })
    }

    /// Its entry points, with those that [`with`](Self::with) put in.
    pub const fn program(&self) -> Program<'_> {
        Program {
            entries: self.entries(),
            values: &self.host.values,
            choices: self.host.choices,
        }
    }

    /// The same with other entry points, which must have been checked.
    #[doc(hidden)]
    pub const fn __with<'b>(&'b self, linked: &'b [EntryPoint<'b>]) -> Pipeline<'b, Sets, Push> {
        Pipeline {
            linked,
            replaced: Vec::new(),
            host: self.host,
            types: PhantomData,
        }
    }

    const fn entries(&self) -> &[EntryPoint<'a>] {
        if self.replaced.is_empty() {
            self.linked
        } else {
            self.replaced.as_slice()
        }
    }

    /// The entry point of `stage`, or the first one where ray tracing has several.
    pub fn entry(&self, stage: Stage) -> Option<EntryPoint<'_>> {
        self.program()
            .entries()
            .find(|entry| entry.stage() == stage)
    }

    /// Its vertex buffers, if it has a vertex stage.
    pub fn vertex_input(&self) -> Option<VertexInput<'_>> {
        let (entry, buffers) = (self.entry(Stage::Vertex)?, self.host.buffers);
        Some(VertexInput { entry, buffers })
    }

    /// Its color attachments, in order.
    pub const fn targets(&self) -> &'a [Target] {
        self.host.targets
    }
}

impl Host<'_> {
    /// Links `entries` at run time, and checks that they get all that they need.
    pub fn check(&self, entries: &[EntryPoint<'_>]) -> Result<(), Error> {
        Program::try_link(entries)?;
        let mut report = Report::new();
        (self.supplies(entries, &mut report))
            .map_err(|_| Error::new(ErrorKind::Pipeline, &report.message))
    }

    /// Whether `entries` get all that they need.
    const fn supplies(
        &self,
        entries: &[EntryPoint<'_>],
        report: &mut Report,
    ) -> Result<(), Reported> {
        attempt!(match is_any_open(entries) {
            true => self.fits_variants(entries, report),
            false => self.fits_stages(entries, report),
        });
        // All variants have one layout, so their union is compared.
        let program = Program {
            values: &self.values,
            ..Program::unchecked(entries)
        };
        sets::check_supplied(self.sets, program, report)
    }

    const fn fits_variants(
        &self,
        entries: &[EntryPoint<'_>],
        report: &mut Report,
    ) -> Result<(), Reported> {
        in_each_variant!(chosen in entries, report, Reported => self.fits_stages(chosen, report))
    }

    const fn fits_stages(
        &self,
        entries: &[EntryPoint<'_>],
        report: &mut Report,
    ) -> Result<(), Reported> {
        attempt!(stages::check(self, entries, report));
        attempt!(pushes::check_supplied(self.pushes, entries, report));
        if let PipelineKind::Compute = self.kind {
            return Ok(());
        }
        attempt!(varyings::check(entries, &mut report.message));
        targets::check(self.targets, entries, &mut report.message)
    }
}

impl<'a, Sets, Push> From<&'a Pipeline<'_, Sets, Push>> for Program<'a> {
    fn from(pipeline: &'a Pipeline<'_, Sets, Push>) -> Self {
        pipeline.program()
    }
}

impl<Sets, Push> Clone for Pipeline<'_, Sets, Push> {
    fn clone(&self) -> Self {
        Self {
            replaced: self.replaced.clone(),
            ..*self
        }
    }
}

impl<Sets, Push> fmt::Debug for Pipeline<'_, Sets, Push> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pipeline")
            .field("program", &self.program())
            .field("targets", &self.targets())
            .finish_non_exhaustive()
    }
}
