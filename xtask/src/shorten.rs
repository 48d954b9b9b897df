//! Makes a kernel's PTX shorter, since every program that links the crate carries it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use regex_lite::{Captures, Regex};

/// Gives the parameter and the registers the shortest names, drops every blank that parts no two
/// words, and declares the commonest temporaries once.
pub fn shorten(body: &str) -> Result<String> {
    let rules = [
        (r"\w+_param_0", "a"),
        (r"%r?([rdsp])([\d<])", "$1$2"),
        (r" ?([,;{}]) ?", "$1"),
        (r"\nbra\.uni ", "\nbra "),
        (r"\{\.reg \.(?:b64 w|b32 lo,hi);([^\n]*;)\}", "$1"),
        (r"\{\.reg \.b32 tmp;mov\.b64\{tmp,([^\n]*;)\}", "mov.b64{t,$1"),
        (r"\)\n\{\n", ")\n{\n.reg .b32 t,lo,hi;.reg .b64 w;"),
        (r"(?s)\)\n\{\n(.*)(\.maxnreg \d+);\n", ")\n$2\n{\n$1"),
    ];
    let body = rules.iter().try_fold(body.to_owned(), |body, (pattern, short)| {
        anyhow::Ok(Regex::new(pattern)?.replace_all(&body, *short).into_owned())
    })?;
    // LLVM takes the two halves of a wide word in two instructions.
    let halves = Regex::new(r"cvt\.u32\.u64 (r\d+),(d\d+);\nmov\.b64\{t,(r\d+)\},(d\d+);")?;
    let joined = |found: &Captures| match found[2] == found[4] {
        true => format!("mov.b64{{{},{}}},{};", &found[1], &found[3], &found[2]),
        false => found[0].to_owned(),
    };
    let body = halves.replace_all(&body, joined);
    let body = drop_idle_labels(&body)?;
    // ptxas finds better ways to join a classic engine's long chains of xors.
    let is_classic = body.contains(".entry sequence_") || body.contains(".entry states_");
    renumber(&if is_classic { body } else { join_xors(&body)? })
}

/// Drops the labels that nothing leads to.
fn drop_idle_labels(body: &str) -> Result<String> {
    let target = Regex::new(r"(\$\w+)[;,]")?;
    let targets: BTreeSet<_> =
        target.captures_iter(body).map(|found| found[1].to_owned()).collect();
    let is_idle =
        |line: &str| line.strip_suffix(":\n").is_some_and(|label| !targets.contains(label));
    Ok(body.split_inclusive('\n').filter(|line| !is_idle(line)).collect())
}

/// Writes two xors as one instruction where nothing else uses the first, as ptxas would.
fn join_xors(body: &str) -> Result<String> {
    let mut mentions = BTreeMap::<&str, usize>::new();
    for word in body.split(|c: char| !c.is_ascii_alphanumeric()) {
        *mentions.entry(word).or_default() += 1;
    }
    let joined = |found: &Captures| match found[1] == found[4] && mentions[&found[1]] == 2 {
        true => format!("lop3.b32 {},{},{},150;", &found[3], &found[2], &found[5]),
        false => found[0].to_owned(),
    };
    let pair = Regex::new(r"xor\.b32 (r\d+),(r\d+,r\d+);\nxor\.b32 (r\d+),(r\d+),(r\d+);")?;
    Ok(pair.replace_all(body, joined).into())
}

/// Gives each hundred registers of a width a letter of their own, so that no name passes 3 characters.
fn renumber(body: &str) -> Result<String> {
    let mut letters = ('A'..='Z').chain('e'..='o');
    let (mut body, mut hundreds) = (body.to_owned(), BTreeMap::new());
    for name in ["r", "d"] {
        let declaration = Regex::new(&format!(r" {name}<(\d+)>"))?;
        let Some(found) = declaration.captures(&body) else { continue };
        let mut declared = format!(" {name}<100>");
        for hundred in 1..=found[1].parse::<usize>()? / 100 {
            let letter = letters.next().context("a kernel has too many registers")?;
            declared += &format!(",{letter}<100>");
            hundreds.insert(format!("{name}{hundred}"), letter);
        }
        body = body.replacen(&found[0], &declared, 1);
    }
    let short = |found: &Captures| {
        format!("{}{}", hundreds[&found[1]], found[2].strip_prefix('0').unwrap_or(&found[2]))
    };
    Ok(Regex::new(r"\b([rd]\d+)(\d\d)\b")?.replace_all(&body, short).into())
}
