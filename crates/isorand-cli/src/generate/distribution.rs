//! A subcommand for each distribution in the catalog, with an option for each parameter.

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command, FromArgMatches, Subcommand};
use isorand::Dtype;
use isorand::catalog::{self, AnySampler, Entry};

use crate::numbers;

pub struct Distribution {
    pub name: &'static str,
    parameters: Vec<f64>,
}

impl Distribution {
    pub fn sampler(&self, dtype: Option<Dtype>) -> isorand::Result<Box<dyn AnySampler>> {
        catalog::find(self.name, dtype)?.build(&self.parameters)
    }
}

fn subcommand(entry: &Entry) -> Command {
    let options = entry.parameters.iter().map(|parameter| {
        Arg::new(parameter.name)
            .long(parameter.name)
            .value_name("NUMBER")
            .help(parameter.about)
            .default_values(parameter.default.map(|default| default.to_string()))
            .required(parameter.default.is_none())
            .allow_hyphen_values(true)
            .value_parser(numbers::real)
    });
    let hyphenated = entry.name.contains('_').then(|| entry.name.replace('_', "-"));
    Command::new(entry.name).aliases(hyphenated).about(entry.about).args(options)
}

impl Subcommand for Distribution {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(catalog::distributions().map(|forms| subcommand(&forms[0])))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        catalog::find(name, None).is_ok()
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
