//! Turns the PTX of each Rust device function into inline assembly that any language can host.
//!
//! The body's parameter loads and stores become moves from and to operands, its registers and
//! labels get private names, and the whole goes in braces, which scope both. So any number of
//! copies can stand in one kernel, and ptxas optimises them with the code around them.

mod flags;

use anyhow::{Context, Result, ensure};
use isorand_core::exports::{self, Kind};
use regex_lite::{Captures, Regex};

use crate::ptx;
pub use flags::Flags;

pub struct DeviceFunction {
    pub name: &'static str,
    pub inputs: Vec<Kind>,
    pub outputs: Vec<Kind>,
    /// One statement a line. `$0`, `$1`, ... are the outputs and then the operands, and there is no
    /// other `$` and no `%`.
    assembly: String,
    /// If there is one, it takes the last inputs, and its outputs are operands in their place.
    pub first_step: Option<Box<DeviceFunction>>,
}

impl DeviceFunction {
    /// The inputs that are operands as they are.
    pub fn own_inputs(&self) -> &[Kind] {
        let taken = self.first_step.as_ref().map_or(0, |step| step.inputs.len());
        &self.inputs[..self.inputs.len() - taken]
    }

    /// The assembly for a host to embed. NVVM judges whether to unroll a loop by the statements that
    /// start with a letter, so a comment keeps those that cost nothing out of that count.
    pub fn text(&self) -> String {
        // A spare normal makes every second call cost next to nothing, once a loop is unrolled.
        let flips = |n| self.flags(n).is_some_and(|own| own.input.is_some() && own.flipped != 0);
        let (is_half_free, mut count) = ((0..self.outputs.len()).any(flips), 0);
        let mut marked = |statement: &str| {
            let counts = statement.starts_with(char::is_alphabetic) && !is_free(statement);
            count += usize::from(counts);
            let is_marked = is_free(statement) || counts && is_half_free && count % 2 == 0;
            format!("{}{statement}", if is_marked { "/**/" } else { "" })
        };
        let line = |line: &str| line.split_inclusive("; ").map(&mut marked).collect::<String>();
        self.assembly.lines().map(line).collect::<Vec<_>>().join("\n")
    }
}

/// Every device function, from the kernel crate's PTX.
pub fn export(ptx: &str) -> Result<Vec<DeviceFunction>> {
    macro_rules! exported {
        ($name:expr, $function:expr) => {{
            let [inputs, outputs]: [Vec<Kind>; 2] = exports::describe($function);
            let assembly = inline($name, &body_of($name, ptx)?, &inputs, &outputs)?;
            DeviceFunction { name: $name, inputs, outputs, assembly, first_step: None }
        }};
    }
    let mut functions = Vec::new();
    macro_rules! add {
        ($name:expr, $function:expr) => {
            functions.push(exported!($name, $function));
        };
    }
    isorand_core::for_each_device_function!(add);
    macro_rules! split {
        ($name:expr, $first:expr, $second:expr) => {
            let first = exported!(concat!($name, "_first"), $first);
            if !first.inputs.is_empty() {
                let whole = functions.iter_mut().find(|whole| whole.name == $name);
                let whole = whole.expect("every draw is a device function");
                whole.assembly = exported!(concat!($name, "_second"), $second).assembly;
                whole.first_step = Some(first.into());
            }
        };
    }
    isorand_core::for_each_draw_in_steps!(split);
    Ok(functions)
}

fn body_of(name: &str, ptx: &str) -> Result<String> {
    let definition = Regex::new(&format!(r"(?s) export_{name}\([^;{{]*\{{\n(.*?)\n\}}\n"))?;
    let found = definition.captures(ptx).with_context(|| format!("the PTX lacks {name}"))?;
    ptx::tidy(&found[1])
}

fn inline(name: &str, body: &str, inputs: &[Kind], outputs: &[Kind]) -> Result<String> {
    ptx::ensure_self_contained(name, body)?;
    let slot =
        |found: &Captures| found.name("offset").map_or(0, |n| n.as_str().parse().unwrap_or(0)) / 8;

    // Each host would need the quotes of a pragma escaped its own way, and ptxas does as well without.
    let body = body.replace(r#".pragma "nounroll";"#, "");
    let body = body.replace('%', "iso_").replace("$L", "iso_label");
    let load = Regex::new(r"ld\.param\.b64\s+(?<to>\w+), \[\w+(\+(?<offset>\d+))?\];")?;
    let body = load.replace_all(&body, |found: &Captures| {
        let (to, operand) = (&found["to"], outputs.len() + slot(found));
        match inputs[slot(found)] {
            Kind::U32 | Kind::F32 => {
                format!("mov.b32 iso_half, ${operand}; cvt.u64.u32 {to}, iso_half;")
            }
            Kind::U64 | Kind::I64 | Kind::F64 => format!("mov.b64 {to}, ${operand};"),
        }
    });

    // Results wait in registers of their own, since a host may give an output an input's register.
    let store =
        Regex::new(r"st\.param\.b64\s+\[func_retval0(\+(?<offset>\d+))?\], (?<from>[-\w]+);")?;
    let body = store.replace_all(&body, |found: &Captures| match slot(found) {
        used if used < outputs.len() => format!("mov.b64 iso_out{used}, {};", &found["from"]),
        _ => String::new(),
    });
    let results = outputs.iter().enumerate().map(|(n, kind)| match kind {
        Kind::U32 | Kind::F32 => {
            format!("cvt.u32.u64 iso_half, iso_out{n}; mov.b32 ${n}, iso_half;\n")
        }
        Kind::U64 | Kind::I64 | Kind::F64 => format!("mov.b64 ${n}, iso_out{n};\n"),
    });

    let body = body.trim_end().trim_end_matches("ret;").replace("ret;", "bra iso_end;");
    let end = if body.contains("iso_end") { "iso_end:\n" } else { "" };
    ensure!(!body.contains("param"), "{name} uses a parameter in a way that cannot be inlined");
    let declarations = format!(".reg .b32 iso_half;\n.reg .b64 iso_out<{}>;", outputs.len());
    let text = format!("{{\n{declarations}\n{body}\n{end}{}}}", results.collect::<String>());
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    Ok(lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"))
}

/// Half of our statements only move slots about, and leave no instruction.
fn is_free(statement: &str) -> bool {
    ["mov.", "cvt.u32.u64 ", "cvt.u64.u32 "].iter().any(|op| statement.starts_with(op))
        || statement.starts_with("and.b64 ") && statement.ends_with(" 4294967295;")
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOAD: &str = "ld.param.b64 %rd1, [f_param_0];\n";
    const STORE: &str =
        "st.param.b64 [func_retval0], %rd1;\nst.param.b64 [func_retval0+8], 0;\nret;";

    fn inlined(middle: &str) -> Result<String> {
        inline("f", &format!("{LOAD}{middle}\n{STORE}"), &[Kind::F32], &[Kind::U64])
    }

    #[test]
    fn parameters_become_operands() {
        let expected = "{\n.reg .b32 iso_half;\n.reg .b64 iso_out<1>;\n\
            mov.b32 iso_half, $1; cvt.u64.u32 iso_rd1, iso_half;\n\
            iso_label3:\n@iso_p1 bra iso_label3;\nmov.b64 iso_out0, iso_rd1;\nmov.b64 $0, iso_out0;\n}";
        assert_eq!(inlined("$L3:\n@%p1 bra \t$L3;").unwrap(), expected);
    }

    #[test]
    fn bodies_that_cannot_be_inlined_are_refused() {
        for statement in
            ["call.uni g, ();", ".local .b8 depot[8];", "ld.param.b32 %r1, [f_param_0+4];"]
        {
            assert!(inlined(statement).is_err(), "{statement}");
        }
    }
}
