//! One table of types, whose structs have the members of all variants.

use std::collections::HashMap;

use spirv_inlay_reflect::{Interface, Length, Member, Pointee, Struct, Type, TypeIndex};

use super::specialization::Nodes;
use super::{Among, Result, Sources, group};
use crate::names::noise;
use crate::text::printable;

/// The end of a runtime array, past every offset.
const ENDLESS: u64 = 1 << 40;

pub(super) struct Merger<'a> {
    sources: Sources<'a>,
    nodes: &'a Nodes,
    /// Each with the end of its data.
    types: Vec<(Type, u64)>,
    known: HashMap<Among<TypeIndex>, TypeIndex>,
    /// The addresses, whose targets come last since they may form cycles. Each has its member's name.
    addresses: Vec<(TypeIndex, Among<TypeIndex>, String)>,
    partial_members: HashMap<(String, u64), String>,
}

impl<'a> Merger<'a> {
    pub fn new(sources: Sources<'a>, nodes: &'a Nodes) -> Self {
        Self {
            sources,
            nodes,
            types: Vec::new(),
            known: HashMap::new(),
            addresses: Vec::new(),
            partial_members: HashMap::new(),
        }
    }

    pub const fn nodes(&self) -> &'a Nodes {
        self.nodes
    }

    fn get(&self, variant: usize, ty: TypeIndex) -> &'a Type {
        &self.sources.shaders[variant].interface[ty]
    }

    /// The type of a variable's block, which each variant may call as it likes.
    pub fn block(&mut self, among: Among<TypeIndex>, variable: &str) -> Result<TypeIndex> {
        self.merge(among, variable, true)
    }

    /// `place` names what has the type, for messages.
    fn merge(&mut self, among: Among<TypeIndex>, place: &str, is_block: bool) -> Result<TypeIndex> {
        if let Some(&known) = self.known.get(&among) {
            return Ok(known);
        }
        let (sources, subject) = (self.sources, format!("`{place}`"));
        let kind = |variant, ty: &TypeIndex| self.describe(variant, *ty, is_block);
        let help = "give it one type in every variant; where they need different data, give each a member of its own, outside any condition";
        sources.agree(&among, kind, &subject, |kind| format!("is {kind}"), help)?;

        let first = self.get(among[0].0, among[0].1);
        let merged = match *first {
            Type::Scalar(scalar) => (first.clone(), scalar.size().into()),
            Type::Vector { scalar, len } => (first.clone(), u64::from(scalar.size() * len)),
            Type::Matrix {
                scalar,
                columns,
                rows,
                stride,
                row_major,
            } => {
                let (count, len) = if row_major {
                    (rows, columns)
                } else {
                    (columns, rows)
                };
                (
                    first.clone(),
                    u64::from(count - 1) * u64::from(stride) + u64::from(scalar.size() * len),
                )
            }
            Type::Array { .. } => self.array(&among, place)?,
            Type::Struct(ref first) => self.structure(first, &among, place)?,
            _ => (first.clone(), 8),
        };
        let index = TypeIndex(self.types.len() as u32);
        if let Type::Address { .. } = first {
            self.addresses
                .push((index, among.clone(), place.to_owned()));
        }
        self.types.push(merged);
        self.known.insert(among, index);
        Ok(index)
    }

    /// All of a type that does not depend on its parts.
    fn describe(&self, variant: usize, ty: TypeIndex, is_block: bool) -> String {
        let dialect = self.sources.shaders[variant].dialect;
        match *self.get(variant, ty) {
            Type::Scalar(scalar) => format!("`{}`", dialect.vector(scalar, 1)),
            Type::Vector { scalar, len } => format!("`{}`", dialect.vector(scalar, len)),
            Type::Matrix {
                scalar,
                columns,
                rows,
                stride,
                row_major,
            } => {
                let is_transposed = dialect.transposes_matrices();
                let (rows, columns) = if is_transposed {
                    (columns, rows)
                } else {
                    (rows, columns)
                };
                let order = if row_major == is_transposed {
                    "column"
                } else {
                    "row"
                };
                format!(
                    "a {order}-major `{}` with a stride of {stride}",
                    dialect.matrix(scalar, rows, columns)
                )
            }
            Type::Array { .. } => "an array".to_owned(),
            Type::Struct(Struct {
                name: Some(ref name),
                ..
            }) if !is_block => format!("`{}`", shown(name)),
            Type::Struct(_) => "a struct".to_owned(),
            _ => "an address".to_owned(),
        }
    }

    fn array(&mut self, among: &Among<TypeIndex>, place: &str) -> Result<(Type, u64)> {
        let parts = among
            .iter()
            .filter_map(|&(variant, ty)| match *self.get(variant, ty) {
                Type::Array {
                    element,
                    length,
                    stride,
                } => Some((
                    variant,
                    (element, self.nodes.length(variant, length), stride),
                )),
                _ => None,
            });
        let (parts, subject) = (Vec::from_iter(parts), format!("`{place}`"));
        let elements = parts.iter().map(|&(variant, own)| (variant, own.0));
        let element = self.merge(elements.collect(), &format!("{place}[0]"), false)?;
        let help = "give it the largest length in every variant, or make it a runtime array";
        let length = self.sources.agree(
            &parts,
            |_, own| own.1,
            &subject,
            |length| describe_length(*length),
            help,
        )?;
        let help = "declare all members of its element in every variant, outside any condition";
        let stride = self.sources.agree(
            &parts,
            |_, own| own.2,
            &subject,
            |stride| format!("has a stride of {stride} bytes"),
            help,
        )?;
        let end = match length {
            Length::Fixed(len) | Length::Specialized { default: len, .. } => {
                (u64::from(len.saturating_sub(1)) * u64::from(stride))
                    .saturating_add(self.types[element.0 as usize].1)
            }
            Length::Runtime => ENDLESS,
        };
        Ok((
            Type::Array {
                element,
                length,
                stride,
            },
            end,
        ))
    }

    fn structure(
        &mut self,
        first: &Struct,
        among: &Among<TypeIndex>,
        place: &str,
    ) -> Result<(Type, u64)> {
        let (sources, name) = (
            self.sources,
            first
                .name
                .as_deref()
                .map_or_else(|| place.to_owned(), shown),
        );
        let all = among
            .iter()
            .flat_map(|&(variant, ty)| match self.get(variant, ty) {
                Type::Struct(own) => {
                    Vec::from_iter(own.members.iter().map(|member| (variant, member)))
                }
                _ => Vec::new(),
            });
        let groups = group(all, |_, member| member.name.as_deref().ok_or(member.offset));
        let path = |own: &Among<&Member>| match own[0].1.name.as_deref() {
            // The compiler has made this struct around a buffer's elements.
            Some("__member0" | "@data") => place.to_owned(),
            member => format!("{name}.{}", printable(member.unwrap_or("?"))),
        };

        let mut members: Vec<(Member, &Among<&Member>)> = Vec::new();
        for own in &groups {
            // A member of another type moves those after it, and is the better explanation.
            let mut member = own[0].1.clone();
            let types = own.iter().map(|&(variant, member)| (variant, member.ty));
            let help = "declare the members before it in every variant, outside any condition; or move the only one that is inside to the end";
            let offset = sources.agree(
                own,
                |_, it| it.offset,
                &format!("`{}`", path(own)),
                |offset| format!("is at byte {offset}"),
                help,
            );
            member.ty = self.merge(types.collect(), &path(own), false)?;
            let offset = offset?;
            if let (Some(name), true) = (&member.name, own.len() < among.len()) {
                let key = (
                    noise::member_name(name).unwrap_or_default().to_owned(),
                    offset.into(),
                );
                self.partial_members.insert(key, sources.some(own));
            }
            members.push((member, own));
        }
        members.sort_by_key(|(member, _)| member.offset);
        let end = |member: &Member| {
            u64::from(member.offset).saturating_add(self.types[member.ty.0 as usize].1)
        };
        for pair in members.windows(2) {
            let [(before, with_before), (after, with_after)] = pair else {
                continue;
            };
            // Where a variant has both, planning says what is wrong with it.
            let is_shared = with_before.len() == among.len() && with_after.len() == among.len();
            if end(before) > after.offset.into() && !is_shared {
                let [a, b] = if with_before.len() < with_after.len() {
                    [with_before, with_after]
                } else {
                    [with_after, with_before]
                };
                return Err(format!(
                    "`{}` in {}, is at byte {}, where {} has `{}`\nhelp: declare both in every variant, outside any condition",
                    path(a),
                    sources.some(a),
                    after.offset,
                    sources.family.label(&sources.shaders[0].label, b[0].0),
                    path(b),
                ));
            }
        }
        let end = members.iter().map(|(member, _)| end(member)).max();
        let mut merged = first.clone();
        merged.members = members.into_iter().map(|(member, _)| member).collect();
        Ok((Type::Struct(merged), end.unwrap_or(0)))
    }

    /// Adds the targets of addresses, and gives the variants of the members that only some have.
    pub fn finish(mut self, interface: &mut Interface) -> Result<HashMap<(String, u64), String>> {
        let (sources, mut pointees) = (self.sources, Vec::new());
        // Code reaches these by a cast, if no member points to them.
        let all = sources.all(|own| &own.interface.pointees);
        let name = |variant, pointee: &&Pointee| self.describe(variant, pointee.ty, false);
        let is_struct = |(variant, pointee): &(usize, &Pointee)| {
            matches!(self.get(*variant, pointee.ty), Type::Struct(_))
        };
        for among in group(all.filter(is_struct), name) {
            pointees.push(self.pointee(&among, "a target")?);
        }
        while let Some((index, among, place)) = self.addresses.pop() {
            let targets = among.iter().filter_map(|&(variant, ty)| {
                let &Type::Address { target, stride } = self.get(variant, ty) else {
                    return None;
                };
                let mut own = sources.shaders[variant].interface.pointees.iter();
                Some((
                    variant,
                    own.find(|it| (Some(it.ty), it.stride) == (target, stride))?,
                ))
            });
            let targets = Vec::from_iter(targets);
            let merged = (!targets.is_empty())
                .then(|| self.pointee(&targets, &format!("*{place}")))
                .transpose()?;
            self.types[index.0 as usize].0 = Type::Address {
                target: merged.map(|it| it.ty),
                stride: merged.and_then(|it| it.stride),
            };
            pointees.extend(merged);
        }
        pointees.sort_unstable();
        pointees.dedup();
        interface.pointees = pointees;
        interface.types = self.types.into_iter().map(|(ty, _)| ty).collect();
        Ok(self.partial_members)
    }

    fn pointee(&mut self, among: &Among<&Pointee>, place: &str) -> Result<Pointee> {
        let mut merged = *among[0].1;
        let types = among.iter().map(|&(variant, own)| (variant, own.ty));
        merged.ty = self.merge(types.collect(), place, false)?;
        merged.alignment = among
            .iter()
            .map(|(_, own)| own.alignment)
            .max()
            .unwrap_or(0);
        // Only a variant that steps the address has a stride.
        let strides = Vec::from_iter(
            among
                .iter()
                .filter_map(|&(variant, own)| Some((variant, own.stride?))),
        );
        if !strides.is_empty() {
            let subject = format!(
                "the address of {}",
                self.describe(among[0].0, among[0].1.ty, false)
            );
            let help = "declare all members of the target in every variant, outside any condition";
            merged.stride = Some(self.sources.agree(
                &strides,
                |_, it| *it,
                &subject,
                |it| format!("has a stride of {it} bytes"),
                help,
            )?);
        }
        Ok(merged)
    }
}

fn shown(struct_name: &str) -> String {
    printable(&noise::struct_name(struct_name).unwrap_or_else(|| struct_name.to_owned()))
}

pub(super) fn describe_length(length: Length) -> String {
    match length {
        Length::Fixed(len) => format!("has {len} elements"),
        Length::Specialized { default, .. } => format!("has a specialized length of {default}"),
        Length::Runtime => "has no fixed length".to_owned(),
    }
}
