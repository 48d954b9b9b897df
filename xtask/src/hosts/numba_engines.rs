//! The classic engines' functions in Python, named as `numba.cuda.random` names xoroshiro128+'s.

use super::{EngineInfo, GENERATED};

/// A function that draws from `states[index]`.
struct Draw {
    /// What follows the engine's name in Python, and in the device function's name.
    name: String,
    function: String,
    /// What it takes after the index, as declared.
    parameters: &'static [&'static str],
    results: &'static [&'static str],
    about: &'static str,
}

fn draws() -> Vec<Draw> {
    let draw = |name: &str, function: &str, parameters, results, about| Draw {
        name: name.into(),
        function: function.into(),
        parameters,
        results,
        about,
    };
    let (value, integers) = (&["value"][..], "An int64 in [low, high), with no bias");
    let mut draws = vec![
        draw("next", "bits", &[][..], value, "The next raw word"),
        draw("integers", "integers", &["low: int", "high: int"], value, integers),
    ];
    // The range is not an optional argument: Numba cannot inline those into a debug kernel.
    let floats: [(_, _, &[_], _, _); 4] = [
        ("uniform", "random", &[], value, "A uniform in [0, 1)"),
        (
            "uniform_in",
            "uniform",
            &["low: float", "high: float"],
            value,
            "A uniform in [low, high)",
        ),
        ("normal", "normal", &[], value, "A standard normal"),
        (
            "normal_pair",
            "normal_pair",
            &[],
            &["first", "second"],
            "Two standard normals for the price of one",
        ),
    ];
    for (name, function, parameters, results, about) in floats {
        for bits in [32, 64] {
            let (name, function) = (format!("{name}_float{bits}"), format!("{function}_f{bits}"));
            draws.push(draw(&name, &function, parameters, results, about));
        }
    }
    draws
}

pub fn module(engines: &[EngineInfo]) -> String {
    let body: String = engines.iter().map(engine).collect();
    let defined = body.lines().filter_map(|line| {
        let name = line.trim_start_matches("def ").split(['(', ' ']).next()?;
        name.starts_with(char::is_lowercase).then(|| format!("    \"{name}\",\n"))
    });
    let mut exports: Vec<_> = defined.collect();
    exports.sort();
    format!(
        "\"\"\"Each classic engine's states, and the functions that draw from them.\n\n\
         {GENERATED}\n\"\"\"\n\nfrom collections.abc import Iterable\nfrom typing import Any\n\nimport numpy as np\n\n\
         from ._primitives import Primitive, jitable\nfrom ._states import Origin, StateArrays, state_at, truncate\n\n\
         __all__ = [\n{}]\n{body}",
        exports.concat()
    )
}

fn engine(engine: &EngineInfo) -> String {
    let EngineInfo { name, word, fields, has_subsequences, .. } = *engine;
    let upper = name.to_uppercase();
    let numpy = word.replace('u', "np.uint");
    let layout: Vec<_> = fields.iter().map(|field| format!("({field:?}, {numpy})")).collect();
    let mut text = format!(
        "\n\n{name}_dtype = np.dtype([{}], align=True)\n\
         _{upper} = StateArrays({name:?}, {name}_dtype)\n",
        layout.join(", ")
    );

    let state =
        fields.iter().map(|field| format!("state[{field:?}]")).collect::<Vec<_>>().join(", ");
    let mut used = Vec::new();
    let mut call = |function: &str, arguments: &[&str], results: &[&str]| {
        let primitive = format!("_{upper}_{}", function.to_uppercase());
        used.push(format!("{primitive} = Primitive(\"{name}_{function}\")\n"));
        let targets = [&[state.as_str()], results].concat().join(", ");
        format!("{targets} = {primitive}(None, {})", arguments.join(", "))
    };
    let define = |function: &str, parameters: &[&str], about: &str, body: &[String]| {
        let declared = [&["states: Any", "index: int"], parameters].concat().join(", ");
        let returned = if body.concat().contains("return") { "Any" } else { "None" };
        format!(
            "\n\n@jitable\ndef {function}({declared}) -> {returned}:\n    \"\"\"{about}.\"\"\"\n    \
             state = state_at(states, index)\n    {}\n",
            body.join("\n    ")
        )
    };

    let mut functions = String::new();
    for Draw { name: draw, function, parameters, results, about } in draws() {
        let names = parameters.iter().filter_map(|parameter| parameter.split(':').next());
        let arguments: Vec<_> = [state.as_str()].into_iter().chain(names).collect();
        let body = [call(&function, &arguments, results), format!("return {}", results.join(", "))];
        let about = format!("{about}; advances `states[index]`");
        functions += &define(&format!("{name}_{draw}"), parameters, &about, &body);
    }
    let advance = call("advance", &[&state, "steps"], &[]);
    let about = "Advance `states[index]` by this many words, in O(log steps)";
    functions += &define(&format!("{name}_advance"), &["steps: int"], about, &[advance]);
    if has_subsequences {
        let about = "Advance `states[index]` to the same place in the next subsequence";
        functions += &define(&format!("{name}_jump"), &[], about, &[call("jump", &[&state], &[])]);
        let (new, about) = (call("new", &["truncate(seed)"], &[]), "the seed's subsequence 0");
        let about = format!("Make `states[index]` the start of {about}");
        functions += &define(&format!("init_{name}_state"), &["seed: Any"], &about, &[new]);
    }
    text.extend(used);
    text + &array_functions(engine) + &functions
}

fn array_functions(&EngineInfo { name, has_subsequences, .. }: &EngineInfo) -> String {
    let upper = name.to_uppercase();
    let (declared, draws, spacing) = match has_subsequences {
        true => ("", "", "Subsequences do not overlap."),
        false => (
            "draws: int | None = None, ",
            ", draws",
            "Each has `draws` raw words, and all must fit in the period of 2**31.",
        ),
    };
    let leading = "seed: Any = None, subsequence_start: int = 0";
    let options = format!("*, {declared}state: Iterable[int] | None = None");
    let origin = format!("Origin(seed, state, subsequence_start{draws})");
    format!(
        r#"

def create_{name}_states(n: int | tuple[int], {leading}, stream: Any = 0, {options}) -> Any:
    """A new device array of `n` states, one for each thread; see `init_{name}_states`."""
    return _{upper}.create(n, {origin}, stream)


def init_{name}_states(states: Any, {leading}, stream: Any = 0, {options}) -> None:
    """Make `states[i]` the start of subsequence `subsequence_start + i` of a seed or a state.

    {spacing}

    The states are made on the GPU, at a cost that barely depends on `subsequence_start`. As in
    Numba, the work is queued on `stream`, or else on the array's own; with neither, it is done
    when this returns.
    """
    _{upper}.init(states, {origin}, stream)


def init_{name}_states_cpu(states: Any, {leading}, {options}) -> None:
    """As `init_{name}_states`, for a NumPy array."""
    _{upper}.init(states, {origin}, 0)
"#
    )
}
