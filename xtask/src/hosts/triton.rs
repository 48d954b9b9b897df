//! The samplers' signatures in Triton.

use super::{FORMS, Family, GENERATED, python_exports, python_parameter};

pub fn samplers(families: &[Family]) -> String {
    let mut text = format!(
        "\"\"\"Every distribution's addressed forms.\n\n{GENERATED}\n\"\"\"\n\n\
         # mypy: allow-untyped-decorators\n\nimport triton\nimport triton.language as tl\n\n\
         from ._builtins import draw, is_constant, sampler\n\n"
    );
    text += &python_exports(families);

    for Family { name, dtypes, .. } in families {
        let dtypes: Vec<_> = dtypes.iter().map(|(dtype, _)| dtype).collect();
        for (form, _) in FORMS {
            text += &format!("{} = sampler({name:?}, {form:?}, {dtypes:?})\n", global(name, form));
        }
    }
    for family in families {
        text.extend(FORMS.map(|(form, last)| function(family, form, last)));
    }
    text
}

fn global(family: &str, form: &str) -> String {
    format!("_{family}_{form}").to_uppercase()
}

/// Triton's name for a Rust number type.
fn triton_type(dtype: &str) -> String {
    match dtype.split_at(1) {
        ("f", bits) => format!("float{bits}"),
        ("u", bits) => format!("uint{bits}"),
        (_, bits) => format!("int{bits}"),
    }
}

fn summary(family: &Family, form: &str) -> String {
    if form == "at" {
        return "the elements that a bulk fill puts at these addresses".into();
    }
    let lengths: Vec<_> =
        family.dtypes.iter().map(|(dtype, n)| format!("{n} in {}", triton_type(dtype))).collect();
    format!("a tuple of the elements from position N * block on; N is {}", lengths.join(", "))
}

fn function(family: &Family, form: &str, last: &str) -> String {
    let Family { name, about, parameters, .. } = family;
    let address = ["seed", "subsequence", last];
    let declared: Vec<_> = (address.iter().map(|name| format!("{name}: tl.tensor")))
        .chain(parameters.iter().map(|p| python_parameter(p, "tl.tensor")))
        .chain([format!("dtype: tl.constexpr = tl.{}", triton_type(family.dtypes[0].0))])
        .collect();
    let call = |family: &str, arguments: &[&str]| {
        let named: Vec<_> = arguments.iter().map(|name| format!("{name}={name}")).collect();
        format!("return draw({}, dtype, {})", global(family, form), named.join(", "))
    };

    let all: Vec<_> = address.into_iter().chain(parameters.iter().map(|p| p.name)).collect();
    let mut body = call(name, &all);
    if let Some(standard) = family.standard_form {
        let defaults: Vec<_> = parameters
            .iter()
            .map(|p| format!("is_constant({}, {:?})", p.name, p.default.unwrap_or_default()))
            .collect();
        let (condition, cheaper) = (defaults.join(" and "), call(standard, &address));
        body = format!("if {condition}:\n        {cheaper}\n    else:\n        {body}");
    }
    format!(
        "\n\n@triton.jit\ndef {name}_{form}({}) -> tl.{}:\n    \"\"\"{about}: {}.\"\"\"\n    {body}\n",
        declared.join(", "),
        if form == "at" { "tensor" } else { "tuple" },
        summary(family, form),
    )
}
