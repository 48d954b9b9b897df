//! The output's tables.

/// A rate, and whose it is.
#[derive(Clone)]
pub struct Peer {
    pub name: String,
    pub rate: f64,
}

impl Peer {
    pub fn new(name: impl Into<String>, rate: f64) -> Self {
        Self { name: name.into(), rate }
    }
}

pub fn heading(title: &str, unit: &str) {
    println!("\n### {title}\n\n| Work | isorand, {unit} | Peer | Peer, {unit} | Ratio | Least |");
    println!("|---|--:|---|--:|--:|---|");
}

/// One comparison; `least` is the ratio that the project holds itself to, if any.
pub fn row(work: &str, ours: f64, peer: &Peer, least: Option<f64>) {
    let ratio = ours / peer.rate;
    let verdict = match least {
        Some(least) if ratio < least => format!("{least} MISSED"),
        Some(least) => least.to_string(),
        None => String::new(),
    };
    let figure = |rate: f64| format!("{rate:.*}", if rate < 100.0 { 1 } else { 0 });
    let (ours, theirs) = (figure(ours), figure(peer.rate));
    println!("| {work} | {ours} | {} | {theirs} | {ratio:.2} | {verdict} |", peer.name);
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
