//! The command line: the commands, and the habits that they share. None of it is part of the library.

mod castle_options;
mod commands;
mod console;
mod failure;
mod fight_options;
mod flags;
mod fonts;
mod idle;
mod input;
mod interrupt;
mod lock;
mod model_options;
mod output;
mod picture_options;
mod replacing;
#[cfg(feature = "serve")]
mod server;
mod spec_files;
mod staging;
mod summary;
mod table_options;
mod threads;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::panic;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use failure::{Failure, Outcome};
use flags::{JsonFlag, PaperFlag, SeedFlag};
use input::Reader;
use output::{ForceFlag, Outputs};

/// Makes castles, and fights sieges over them.
#[derive(Parser)]
#[command(name = "escalade", version, max_term_width = 110)]
struct Call {
    #[command(subcommand)]
    command: commands::Command,
}

pub fn main() -> ExitCode {
    escalade_map::borrow_fonts_from(fonts::lend);
    escalade_base::threads::borrow_from(threads::lend);
    let run = || {
        let matches = Call::command().get_matches_from(arguments());
        matches.subcommand().into_iter().for_each(|(command, call)| idle::warn_of_idle_flags(command, call));
        Call::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command.run()
    };
    let outcome = panic::catch_unwind(run).unwrap_or_else(|_| Err(Failure::bug()));
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// A person who gives no command, as by a double click, gets the web app. A script gets the usage.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    if cfg!(feature = "serve") && arguments.len() == 1 && io::stdin().is_terminal() && io::stdout().is_terminal() {
        console::note("Opening the web app. `escalade --help` lists the commands.");
        arguments.push("serve".into());
    }
    arguments
}
