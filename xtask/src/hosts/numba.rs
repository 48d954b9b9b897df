//! The samplers' signatures in Python, which Numba compiles and the interpreter runs as they are.

use super::{FORMS, Family, GENERATED, python_exports, python_parameter};

pub fn samplers(families: &[Family]) -> String {
    let mut text = format!(
        "\"\"\"Every distribution's in-kernel forms.\n\n{GENERATED}\n\"\"\"\n\n\
         from typing import Any\n\nfrom ._primitives import Primitive, jitable\n\n"
    );
    text += &python_exports(families);

    for Family { name, dtypes, .. } in families {
        let dtypes: Vec<_> = dtypes.iter().map(|(dtype, _)| dtype).collect();
        let upper = name.to_uppercase();
        text += &format!("_{upper}_AT = Primitive(\"{name}_{{}}_at\", {dtypes:?})\n");
        text += &format!("_{upper}_BLOCK = Primitive(\"{name}_{{}}_block\", {dtypes:?})\n");
        text += &format!("_{upper}_NEXT = Primitive(\"rng_{name}_{{}}\", {dtypes:?})\n");
    }
    for family in families {
        let lengths: Vec<_> =
            family.dtypes.iter().map(|(dtype, len)| format!("{len} in {dtype}")).collect();
        let at = "the element that a bulk fill puts at this address";
        let block = format!("the elements from position N * block on; N is {}", lengths.join(", "));
        for ((form, last), what) in FORMS.into_iter().zip([at, &block]) {
            let name = format!("{}_{form}", family.name);
            let arguments = ["seed", "subsequence", last];
            text += &format!("\n\n@jitable\n{}", function(family, &name, form, &arguments, what));
        }
    }
    text +=
        "\n\nclass Samplers:\n    \"\"\"The methods that `Rng` has for each distribution.\"\"\"\n";
    for family in families {
        let method = function(family, family.name, "next", &["self"], "the next value");
        text += "\n";
        text.extend(method.lines().map(|line| format!("    {line}").trim_end().to_string() + "\n"));
    }
    text
}

fn function(family: &Family, name: &str, form: &str, leading: &[&str], what: &str) -> String {
    let Family { about, parameters, is_whole, .. } = family;
    let annotate =
        |name: &&str| if *name == "self" { "self".into() } else { format!("{name}: int") };
    let declared: Vec<_> = (leading.iter().map(annotate))
        .chain(
            parameters.iter().map(|p| python_parameter(p, if *is_whole { "int" } else { "float" })),
        )
        .collect();
    let call = |family: &str, arguments: &[&str]| {
        format!(
            "return _{}_{}(dtype, {})",
            family.to_uppercase(),
            form.to_uppercase(),
            arguments.join(", ")
        )
    };

    let mut text = format!("def {name}({}, dtype: Any = None) -> Any:\n", declared.join(", "));
    let default = family.dtypes[0].0;
    text += &format!(
        "    \"\"\"{about}: {what}.\n\n    `dtype` is {default} unless given.\n    \"\"\"\n"
    );
    if let Some(standard) = family.standard_form {
        let defaults: Vec<_> = parameters
            .iter()
            .map(|p| format!("{} == {:?}", p.name, p.default.unwrap_or_default()))
            .collect();
        text +=
            &format!("    if {}:\n        {}\n", defaults.join(" and "), call(standard, leading));
    }
    let arguments: Vec<_> =
        leading.iter().copied().chain(parameters.iter().map(|p| p.name)).collect();
    text + &format!("    {}\n", call(family.name, &arguments))
}
