//! Finds the results of a device function that only set, keep or flip flags.
//!
//! A host's compiler cannot see into assembly, and ptxas does not follow a constant round a loop.
//! Told of these results, the host knows at each call of an unrolled loop whether a spare normal
//! waits, and ptxas then drops the branch.

use isorand_core::exports::Kind;
use regex_lite::Regex;

use super::DeviceFunction;

/// A `u32` result that is `flipped` xor an input, or just `flipped`, on every path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flags {
    pub input: Option<usize>,
    pub flipped: u32,
}

impl DeviceFunction {
    /// What output number `output` is, if it is that simple.
    pub fn flags(&self, output: usize) -> Option<Flags> {
        let flags = self.trace(&format!("iso_out{output}"))?;
        let from_u32 =
            flags.input.is_none_or(|input| self.own_inputs().get(input) == Some(&Kind::U32));
        (self.outputs[output] == Kind::U32 && from_u32).then_some(flags)
    }

    /// Follows the low half of an operand back through registers that are written only once.
    fn trace(&self, operand: &str) -> Option<Flags> {
        let low_half = |literal: &str| literal.parse::<i64>().ok().map(|number| number as u32);
        if let Some(flipped) = low_half(operand) {
            return Some(Flags { input: None, flipped });
        }
        let load = r"mov\.b32 iso_half, \$(?<slot>\d+); ";
        let target = format!(r"{operand}|(?<packed>\{{[^}};]*\b{operand}\b[^}};]*\}})");
        let write = format!(
            r"({load})?(?<guard>@\S+ )?(?<operation>[\w.]+) ({target}), (?<sources>[^;]*);"
        );
        let write = Regex::new(&write).ok()?;
        let lines = self.assembly.lines().filter(|line| line.contains(operand));
        let writes: Vec<_> = lines.flat_map(|line| write.captures_iter(line)).collect();
        let [write] = &writes[..] else { return None };
        if write.name("guard").or(write.name("packed")).is_some() {
            return None;
        }
        if let Some(slot) = write.name("slot") {
            let input = slot.as_str().parse::<usize>().ok()? - self.outputs.len();
            return Some(Flags { input: Some(input), flipped: 0 });
        }
        let sources: Vec<_> = write["sources"].split(", ").collect();
        match (&write["operation"], &sources[..]) {
            ("mov.b32" | "mov.b64" | "cvt.u32.u64" | "cvt.u64.u32", [source])
            | ("and.b64", [source, "4294967295"]) => self.trace(source),
            ("xor.b32" | "xor.b64", [source, mask]) => {
                let flags = self.trace(source)?;
                Some(Flags { flipped: flags.flipped ^ low_half(mask)?, ..flags })
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flags(middle: &str) -> Option<Flags> {
        let body = format!(
            "ld.param.b64 %rd1, [f_param_0];\n{middle}\nst.param.b64 [func_retval0], %rd2;\nret;"
        );
        let (inputs, outputs) = (vec![Kind::U32], vec![Kind::U32]);
        let assembly = super::super::inline("f", &body, &inputs, &outputs).unwrap();
        DeviceFunction { name: "f", inputs, outputs, assembly, first_step: None }.flags(0)
    }

    #[test]
    fn constants_copies_and_flips_are_found() {
        assert_eq!(flags("mov.b64 %rd2, 0;"), Some(Flags { input: None, flipped: 0 }));
        assert_eq!(flags("mov.b64 %rd2, %rd1;"), Some(Flags { input: Some(0), flipped: 0 }));
        let flip = "and.b64 %rd3, %rd1, 4294967295;\nxor.b64 %rd2, %rd3, 2;";
        assert_eq!(flags(flip), Some(Flags { input: Some(0), flipped: 2 }));
    }

    #[test]
    fn anything_else_is_left_to_the_assembly() {
        for middle in [
            "add.s64 %rd2, %rd1, 1;",
            "and.b64 %rd2, %rd1, 1;",
            "xor.b64 %rd2, %rd1, %rd1;",
            "@%p1 mov.b64 %rd2, %rd1;",
            "mov.b64 %rd2, %rd1;\n@%p1 bra $L1;\nxor.b64 %rd2, %rd1, 1;\n$L1:",
            "mov.b32 %r1, 0;\nmov.b64 {%r1, %r2}, %rd1;\ncvt.u64.u32 %rd2, %r1;",
        ] {
            assert_eq!(flags(middle), None, "{middle}");
        }
    }
}
