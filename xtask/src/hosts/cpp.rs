//! The CUDA C++ header: `cpp_template.cuh`, with the assembly and the signatures filled in.

use isorand_core::distributions::{Parameter, Parameterized, Uniform};
use isorand_core::exports::Kind;
use regex_lite::{Captures, Regex};

use super::{EngineInfo, Family, GENERATED, kind_name};
use crate::exporter::{DeviceFunction, Flags};

const TEMPLATE: &str = include_str!("cpp_template.cuh");
const ENGINE_TEMPLATE: &str = include_str!("cpp_engine_template.cuh");

pub fn header(functions: &[DeviceFunction], families: &[Family], engines: &[EngineInfo]) -> String {
    let of_family = |form: &Form, family: &Family| {
        let dtypes: Vec<_> = family.dtypes.iter().map(|(dtype, _)| *dtype).collect();
        let Family { name, about, ref parameters, standard_form, .. } = *family;
        let about = format!("{about}: {}.", form.what);
        Sampler { name, about: &about, dtypes: &dtypes, parameters, standard_form }
            .overloads(form, functions)
    };

    let addressed = families.iter().flat_map(|f| [of_family(&AT, f), of_family(&BLOCK, f)]);
    let pair = Sampler::of_floats("normal_pair", "Two fresh standard normals; no branch.");
    let mut rng = vec![pair.overloads(&RNG, functions)];
    rng.extend(families.iter().map(|family| of_family(&RNG, family)));

    let parts = [
        ("generated", vec![format!("// {GENERATED}\n")]),
        ("device_functions", functions.iter().map(device_function).collect()),
        ("addressed", addressed.collect()),
        ("rng_methods", rng),
        ("engines", engines.iter().map(|engine| engine_struct(engine, functions)).collect()),
    ];
    parts.iter().fold(TEMPLATE.into(), |text, (mark, items)| fill(&text, mark, &items.join("\n")))
}

fn engine_struct(engine: &EngineInfo, functions: &[DeviceFunction]) -> String {
    let EngineInfo { name, type_name, word, fields, has_subsequences } = *engine;
    let (prefix, members) = (format!("{name}_"), fields.join(", "));
    let form = Form { prefix: &prefix, state: Some((&members, fields.len())), ..RNG };
    let draws = [
        Sampler {
            parameters: Uniform::<f32>::PARAMETERS,
            standard_form: Uniform::<f32>::STANDARD_FORM,
            ..Sampler::of_floats("uniform", "A uniform in [0, 1), or in [low, high).")
        },
        Sampler::of_floats("normal", "A standard normal, from the words of two uniforms."),
        Sampler::of_floats("normal_pair", "Two standard normals, for the same words."),
    ];
    let draws = draws.map(|draw| draw.overloads(&form, functions)).join("\n");

    let unwanted = if has_subsequences { "@without " } else { "@with " };
    let lines = ENGINE_TEMPLATE.lines().filter(|line| !line.starts_with(unwanted));
    let text: String = lines.flat_map(|line| [line, "\n"]).collect();
    let marks = [
        ("@with ", ""),
        ("@without ", ""),
        ("@Type@", type_name),
        ("@name@", name),
        ("@word@", word),
        ("@state@", &members),
    ];
    marks.iter().fold(fill(&text, "draws", &draws), |text, (mark, part)| text.replace(mark, part))
}

/// Puts `part` in place of the line `// @mark@`, indented as that line is.
fn fill(text: &str, mark: &str, part: &str) -> String {
    let (before, after) =
        text.split_once(&format!("// @{mark}@\n")).expect("the template has every mark");
    let (before, indent) = before.split_at(before.trim_end_matches(' ').len());
    let lines = part.lines().map(|line| format!("{indent}{line}").trim_end().to_string() + "\n");
    format!("{before}{}{after}", lines.collect::<String>())
}

/// The assembly in a function that takes its results by reference, and then its arguments.
fn device_function(function: &DeviceFunction) -> String {
    let DeviceFunction { name, inputs, outputs, .. } = function;
    let list = |kinds: &[Kind], item: fn(usize, &Kind) -> String| {
        kinds.iter().enumerate().map(|(n, kind)| item(n, kind)).collect::<Vec<_>>().join(", ")
    };
    let results = list(outputs, |n, kind| format!("{}& out{n}", kind_name(kind)));
    let arguments = list(inputs, |n, kind| format!("{} in{n}", kind_name(kind)));
    let written = list(outputs, |n, kind| format!("\"={}\"(out{n})", constraint(kind)));
    let mut read =
        list(function.own_inputs(), |n, kind| format!("\"{}\"(in{n})", constraint(kind)));
    let (mut before, mut first) = (String::new(), String::new());
    if let Some(step) = &function.first_step {
        let made = list(&step.outputs, |n, _| format!("made{n}"));
        let taken = (function.own_inputs().len()..inputs.len()).map(|n| format!(", held(in{n})"));
        let declare = |(n, kind)| format!("    {} made{n};\n", kind_name(kind));
        before = device_function(step) + "\n";
        first = step.outputs.iter().enumerate().map(declare).collect();
        first += &format!("    {}({made}{});\n", step.name, taken.collect::<String>());
        read += ", ";
        read += &list(&step.outputs, |n, kind| format!("\"{}\"(made{n})", constraint(kind)));
    }
    let mut text = function.text();
    if KEEP_CONSTANTS.contains(name) {
        let made = function.first_step.as_ref().map_or(0, |step| step.outputs.len());
        read += &keep_constants(&mut text, outputs.len() + function.own_inputs().len() + made);
    }
    let quote = |line: &str| format!("        \"{}\\n\"\n", line.replace('$', "%"));
    let statements: String = text.lines().map(quote).collect();
    let restate = |n| match function.flags(n)? {
        Flags { input: None, flipped } => Some(format!("    out{n} = {flipped}u;\n")),
        Flags { input: Some(input), flipped: 0 } => Some(format!("    out{n} = in{input};\n")),
        Flags { input: Some(input), flipped } => {
            Some(format!("    out{n} = in{input} ^ {flipped}u;\n"))
        }
    };
    let flags: String = (0..outputs.len()).filter_map(restate).collect();
    format!(
        "{before}ISORAND_DEVICE void {name}({results}, {arguments}) {{\n{first}    \
         asm(\n{statements}        : {written}\n        : {read});\n{flags}}}\n"
    )
}

/// The draws that are faster in a loop for [`keep_constants`]. Heavier ones need the registers.
const KEEP_CONSTANTS: [&str; 4] =
    ["rng_normal_pair_f32", "rng_standard_normal_f32", "rng_normal_f32", "rng_lognormal_f32"];

/// An instruction has room for one literal, and ptxas loads a second anew in each pass of a loop.
/// This makes each such literal an operand, from number `first` on, and returns what to append to
/// their list.
fn keep_constants(assembly: &mut String, first: usize) -> String {
    let fma = Regex::new(r"(fma\.rn\.f32 \w+, \w+), 0f(\w{8})(, 0f)").expect("it is valid");
    let mut operands = Vec::new();
    let changed = fma.replace_all(assembly, |found: &Captures| {
        operands.push(format!(", \"r\"(kept(0x{}u))", &found[2]));
        format!("{}, ${}{}", &found[1], first + operands.len() - 1, &found[3])
    });
    *assembly = changed.into_owned();
    operands.concat()
}

fn constraint(kind: &Kind) -> char {
    match kind {
        Kind::U32 => 'r',
        Kind::U64 | Kind::I64 => 'l',
        Kind::F32 => 'f',
        Kind::F64 => 'd',
    }
}

/// One way to call a sampler.
struct Form<'a> {
    /// What follows the sampler's name in C++, and ends the device function's name.
    suffix: &'static str,
    /// What starts the device function's name.
    prefix: &'a str,
    /// The `u64` arguments before the sampler's parameters.
    address: &'static [&'static str],
    /// The members that go in and come out again, and how many slots they take.
    state: Option<(&'a str, usize)>,
    what: &'static str,
}

const AT: Form = Form {
    suffix: "_at",
    prefix: "",
    address: &["seed", "subsequence", "position"],
    state: None,
    what: "the element that a bulk fill puts at this address",
};
const BLOCK: Form = Form {
    suffix: "_block",
    address: &["seed", "subsequence", "block"],
    what: "the size() elements from position size() * block on",
    ..AT
};
const RNG: Form = Form {
    suffix: "",
    prefix: "rng_",
    address: &[],
    state: Some(("ISORAND_SLOTS(*this)", 7)),
    what: "the next value",
};

struct Sampler<'a> {
    name: &'a str,
    about: &'a str,
    /// The first is the default.
    dtypes: &'a [&'a str],
    parameters: &'a [Parameter],
    standard_form: Option<&'a str>,
}

impl<'a> Sampler<'a> {
    fn of_floats(name: &'a str, about: &'a str) -> Self {
        Self { name, about, dtypes: &["f32", "f64"], parameters: &[], standard_form: None }
    }

    /// An overload for each dtype, and one that refuses any other. So the parameters have plain
    /// types, and a `double` argument never turns a `float` draw into a slower one.
    fn overloads(&self, form: &Form, functions: &[DeviceFunction]) -> String {
        let Form { prefix, suffix, .. } = form;
        let mut text = format!("/// {}\n", self.about);
        for dtype in self.dtypes {
            let find = |name: &str| {
                let name = format!("{prefix}{name}_{dtype}{suffix}");
                functions.iter().find(|f| f.name == name).expect("every sampler is exported")
            };
            if let Some(standard) = self.standard_form {
                text += &self.overload(form, dtype, find(standard), &[]);
            }
            text += &self.overload(form, dtype, find(self.name), self.parameters);
        }
        let (name, dtypes) = (format!("{}{suffix}", self.name), self.dtypes.join(", "));
        let allowed: Vec<_> = self.dtypes.iter().map(|dtype| standard_name(dtype)).collect();
        text + &format!(
            "template <class T, detail::Unless<T, {dtypes}> = 0, class... Arguments>\n\
             ISORAND_DEVICE T {name}(Arguments...) {{\n    \
             static_assert(sizeof(T) == 0, \"isorand: T of {name}<T> must be {}\");\n    \
             return T();\n}}\n",
            allowed.join(" or ")
        )
    }

    fn overload(
        &self,
        form: &Form,
        dtype: &str,
        function: &DeviceFunction,
        parameters: &[Parameter],
    ) -> String {
        let (state, state_slots) = form.state.unzip();
        let count = function.outputs.len() - state_slots.unwrap_or(0);
        let values: Vec<_> = (0..count).map(|n| format!("value{n}")).collect();
        let values = values.join(", ");
        let (returned, result) = if count == 1 && form.suffix != BLOCK.suffix {
            ("T".into(), values.clone())
        } else {
            (format!("Array<T, {count}>"), format!("{{{{{values}}}}}"))
        };

        let kinds = &function.inputs[function.inputs.len() - parameters.len()..];
        let declare = |(n, (parameter, kind)): (usize, (&Parameter, &Kind))| {
            let (Parameter { name, default, .. }, kind) = (parameter, kind_name(kind));
            // A call with no parameters belongs to the standard form's overload.
            match default.filter(|_| n != 0 || self.standard_form.is_none()) {
                Some(default) => format!("{kind} {name} = {kind}({default:?})"),
                None => format!("{kind} {name}"),
            }
        };
        let declared: Vec<_> = (form.address.iter().map(|name| format!("u64 {name}")))
            .chain(parameters.iter().zip(kinds).enumerate().map(declare))
            .collect();
        let passed: Vec<_> = (state.into_iter().chain([values.as_str()]).chain(state))
            .chain(form.address.iter().copied())
            .chain(parameters.iter().map(|parameter| parameter.name))
            .collect();
        format!(
            "template <class T = {default}, detail::If<T, {dtype}> = 0>\n\
             ISORAND_DEVICE {returned} {name}{suffix}({declared}) {{\n    \
             {dtype} {values};\n    detail::{function}({passed});\n    return {result};\n}}\n",
            default = self.dtypes[0],
            name = self.name,
            suffix = form.suffix,
            declared = declared.join(", "),
            function = function.name,
            passed = passed.join(", "),
        )
    }
}

/// What a C++ programmer calls a dtype.
fn standard_name(dtype: &str) -> String {
    match dtype.split_at(1) {
        ("f", "32") => "float".into(),
        ("f", "64") => "double".into(),
        ("u", bits) => format!("uint{bits}_t"),
        ("i", bits) => format!("int{bits}_t"),
        _ => dtype.into(),
    }
}
