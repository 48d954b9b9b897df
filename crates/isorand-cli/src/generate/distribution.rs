//! A subcommand for each distribution in the catalog, with an option for each parameter.

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command, FromArgMatches, Subcommand};
use isorand::Dtype;
use isorand::catalog::{self, AnySampler, Entry};
use isorand::distributions::Given;

use crate::numbers;

pub struct Distribution {
    pub name: &'static str,
    parameters: Vec<Given>,
}

impl Distribution {
    pub fn sampler(&self, dtype: Option<Dtype>) -> isorand::Result<Box<dyn AnySampler>> {
        catalog::find(self.name, dtype)?.build_exactly(&self.parameters)
    }
}

/// Each distribution's entries. `log_gamma` is only a step of the Dirichlet.
fn offered() -> impl Iterator<Item = &'static [Entry]> {
    catalog::distributions().filter(|forms| forms[0].name != "log_gamma")
}

fn subcommand(forms: &'static [Entry]) -> Command {
    let entry = &forms[0];
    let options = entry.parameters.iter().map(|parameter| {
        Arg::new(parameter.name)
            .long(parameter.name)
            .value_name(if entry.is_whole { "INTEGER" } else { "NUMBER" })
            .help(parameter.about)
            .default_values(parameter.default.map(|default| default.to_string()))
            .required(parameter.default.is_none())
            .allow_hyphen_values(true)
            .value_parser(|text: &str| match entry.is_whole {
                true => numbers::integer(text).map(Given::from),
                false => numbers::real(text).map(Given::from),
            })
    });
    let hyphenated = entry.name.contains('_').then(|| entry.name.replace('_', "-"));
    let dtypes: Vec<_> = forms.iter().map(|entry| entry.dtype.to_string()).collect();
    Command::new(entry.name)
        .aliases(hyphenated)
        .about(entry.about)
        .after_help(format!("Its dtypes, the default first: {}", dtypes.join(", ")))
        .args(options)
}

impl Subcommand for Distribution {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(offered().map(subcommand))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        offered().any(|forms| forms[0].name == name)
    }
}

impl FromArgMatches for Distribution {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let missing = || clap::Error::new(ErrorKind::MissingSubcommand);
        let (name, options) = matches.subcommand().ok_or_else(missing)?;
        let entry = catalog::find(name, None).map_err(|_| missing())?;
        let given = entry.parameters.iter().filter_map(|parameter| options.get_one(parameter.name));
        Ok(Self { name: entry.name, parameters: given.copied().collect() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
