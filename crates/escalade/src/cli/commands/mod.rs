//! One module for each command, with its own `Args` and `run`.

mod adventure;
mod campaign;
mod castle;
mod completions;
mod export;
mod forecast;
mod manual;
mod muster;
mod odds;
mod realm;
mod replay;
mod rules;
#[cfg(feature = "serve")]
mod serve;
mod siege;
mod table;
mod tradition;

use super::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Open the web app: castles, armies, sieges and realms in a browser
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// Make a castle, and write its map, gazetteer and files
    Castle(Box<castle::Args>),
    /// Write a saved castle in other formats
    Export(export::Args),
    /// Print a tradition of building, to copy and change
    Tradition(tradition::Args),
    /// Make a country of kingdoms and castles, and write its map, its atlas or any castle in it
    Realm(Box<realm::Args>),
    /// Run a realm's years of dues, raids and sieges, and write their chronicle
    Campaign(Box<campaign::Args>),
    /// Raise an army, or check and print one from a file
    Muster(muster::Args),
    /// Work out an attack: its modifiers, its dice and the exact chance of each loss
    Odds(odds::Args),
    /// Print the rule book, a part of it, or a quick-reference sheet
    Rules(rules::Args),
    /// Fight a siege, assault, raid or field battle, and write its report and record
    Siege(Box<siege::Args>),
    /// Make a fair game for a real table and your own figures, and write its sheets
    Table(Box<table::Args>),
    /// Write an adventure for a party: scenes to play, whose outcome moves the siege
    Adventure(Box<adventure::Args>),
    /// Open a fight's record, to check it or to write its report
    Replay(replay::Args),
    /// Fight many times, and give the chance of each outcome
    Forecast(Box<forecast::Args>),
    /// Print the script that completes these commands in a shell
    Completions(completions::Args),
    /// Print a manual page, for `man`
    Manual(manual::Args),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            #[cfg(feature = "serve")]
            Command::Serve(args) => serve::run(&args),
            Command::Castle(args) => castle::run(&args),
            Command::Export(args) => export::run(&args),
            Command::Tradition(args) => tradition::run(&args),
            Command::Realm(args) => realm::run(&args),
            Command::Campaign(args) => campaign::run(&args),
            Command::Muster(args) => muster::run(args),
            Command::Odds(args) => odds::run(args),
            Command::Rules(args) => rules::run(args),
            Command::Siege(args) => siege::run(&args),
            Command::Table(args) => table::run(&args),
            Command::Adventure(args) => adventure::run(&args),
            Command::Replay(args) => replay::run(&args),
            Command::Forecast(args) => forecast::run(&args),
            Command::Completions(args) => completions::run(&args),
            Command::Manual(args) => manual::run(&args),
        }
    }
}
