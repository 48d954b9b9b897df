//! The files through which other languages reach the device functions. They hold assembly and
//! signatures, and no arithmetic.

mod cpp;
mod numba;
mod numba_engines;
mod triton;

use std::path::PathBuf;

use anyhow::Result;
use isorand_core::distributions::*;
use isorand_core::engines::*;
use isorand_core::exports::Kind;
use isorand_core::noise::Noise;
use isorand_core::{Distribution, for_each_sampler, for_each_thread_engine};
use serde_json::{Map, Value, json};

use crate::exporter::DeviceFunction;

const GENERATED: &str = "Generated from isorand-core by `cargo xtask ptx`: do not edit.";

/// Each file's path and text.
pub fn files(functions: &[DeviceFunction]) -> Result<Vec<(PathBuf, String)>> {
    let (families, engines) = (families(), engines());
    Ok(vec![
        ("python/isorand/device_functions.json".into(), table(functions)?),
        ("python/isorand/numba/_samplers.py".into(), numba::samplers(&families)),
        ("python/isorand/numba/_engines.py".into(), numba_engines::module(&engines)),
        ("python/isorand/triton/_samplers.py".into(), triton::samplers(&families)),
        ("python/isorand/include/isorand.cuh".into(), cpp::header(functions, &families, &engines)),
    ])
}

/// A distribution in all its dtypes. For a dtype `d`, its device functions are `<name>_<d>_at`,
/// `<name>_<d>_block` and `rng_<name>_<d>`.
pub struct Family {
    pub name: &'static str,
    pub about: &'static str,
    /// Only those after the last that has no default keep theirs.
    pub parameters: Vec<Parameter>,
    /// Whether the parameters are integers.
    pub is_whole: bool,
    /// A cheaper family that equals this one with all its defaults.
    pub standard_form: Option<&'static str>,
    /// Each dtype and the length of its blocks. The narrowest comes first and is the default, as
    /// suits a GPU.
    pub dtypes: Vec<(&'static str, usize)>,
}

impl Family {
    fn of<T: Copy, D: Distribution<T> + Parameterized>(dtype: &'static str) -> Self {
        let mut parameters = D::PARAMETERS.to_vec();
        let required = parameters.iter().rposition(|parameter| parameter.default.is_none());
        parameters[..required.unwrap_or(0)]
            .iter_mut()
            .for_each(|parameter| parameter.default = None);
        Self {
            name: D::NAME,
            about: D::ABOUT,
            parameters,
            is_whole: D::Argument::IS_WHOLE,
            standard_form: D::STANDARD_FORM,
            dtypes: vec![(dtype, D::Noise::LEN)],
        }
    }
}

fn families() -> Vec<Family> {
    macro_rules! list {
        ($($name:ident: $distribution:ty => $value:ident, $reach:ident $($cached:ident)?;)*) => {
            [$((stringify!($reach), Family::of::<$value, $distribution>(stringify!($value)))),*]
        };
    }
    let in_kernels = |(reach, family)| (reach == "everywhere").then_some(family);
    let mut families: Vec<_> = for_each_sampler!(list).into_iter().filter_map(in_kernels).collect();
    families.dedup_by(|next, family| {
        let same = next.name == family.name;
        if same {
            family.dtypes.append(&mut next.dtypes);
            family.dtypes.sort();
        }
        same
    });
    families
}

/// A classic engine. Its device functions start with its name.
#[derive(Clone, Copy)]
pub struct EngineInfo {
    pub name: &'static str,
    pub type_name: &'static str,
    /// The type of a raw word, and of each word of the state.
    pub word: &'static str,
    pub fields: &'static [&'static str],
    pub has_subsequences: bool,
}

fn engines() -> Vec<EngineInfo> {
    macro_rules! list {
        ($($name:ident: $engine:ident,)*) => {
            vec![$(EngineInfo {
                name: $engine::NAME,
                type_name: stringify!($engine),
                word: std::any::type_name::<<$engine as Engine>::Word>(),
                fields: $engine::FIELDS,
                has_subsequences: $engine::SUBSEQUENCE_LOG2.is_some(),
            }),*]
        };
    }
    for_each_thread_engine!(list)
}

/// Each addressed form's suffix, and the name of its address's last part.
const FORMS: [(&str, &str); 2] = [("at", "position"), ("block", "block")];

/// A Python module's `__all__`: every family's addressed forms.
fn python_exports(families: &[Family]) -> String {
    let line = |family: &Family, form| format!("    \"{}_{form}\",\n", family.name);
    let mut lines: Vec<_> =
        families.iter().flat_map(|family| FORMS.map(|(form, _)| line(family, form))).collect();
    lines.sort();
    format!("__all__ = [\n{}]\n\n", lines.concat())
}

/// A parameter in a Python signature.
fn python_parameter(&Parameter { name, default, .. }: &Parameter, annotation: &str) -> String {
    format!(
        "{name}: {annotation}{}",
        default.map_or(String::new(), |value| format!(" = {value:?}"))
    )
}

/// Rust's name for a kind of number.
pub fn kind_name(kind: &Kind) -> String {
    format!("{kind:?}").to_lowercase()
}

/// What the Python adapters read.
fn table(functions: &[DeviceFunction]) -> Result<String> {
    fn fields(function: &DeviceFunction) -> Value {
        let names = |kinds: &[Kind]| kinds.iter().map(kind_name).collect::<Vec<_>>();
        let flags = (0..function.outputs.len())
            .filter_map(|n| function.flags(n).map(|flags| json!([n, flags.input, flags.flipped])));
        json!({
            "inputs": names(&function.inputs),
            "outputs": names(&function.outputs),
            "assembly": function.text(),
            "flags": flags.collect::<Vec<_>>(),
            "first_step": function.first_step.as_deref().map(fields),
        })
    }
    let entry = |function: &DeviceFunction| (function.name.to_string(), fields(function));
    let functions: Map<_, _> = functions.iter().map(entry).collect();
    Ok(format!("{:#}\n", json!({ "about": GENERATED, "functions": functions })))
}
