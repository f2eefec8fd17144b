//! The files that a request names, and its house rules.

use std::path::{Path, PathBuf};

use escalade_api::spec::{Files, HouseRules, Size};
use escalade_base::Result;
use escalade_rules::Rules;

use super::{Reader, console};

impl Files for &Reader {
    fn has(&self, file: &Path) -> bool {
        file.exists()
    }

    fn open<T>(&self, file: &Path, size: Size, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        self.read(file, size, parse)
    }

    fn warn(&mut self, warning: String) {
        console::warn(warning);
    }
}

#[derive(clap::Args)]
pub struct RulesFlag {
    /// House rules: a TOML file of "rule id" = value, which may also add peoples, or `table-pace`. Later ones go
    /// over earlier ones
    #[arg(long = "rules", value_name = "FILE")]
    house_rules: Vec<PathBuf>,
}

impl RulesFlag {
    pub fn spec(&self) -> Vec<HouseRules> {
        self.house_rules.iter().cloned().map(HouseRules::File).collect()
    }

    pub fn read(&self, reader: &Reader) -> Result<Rules> {
        HouseRules::apply(&self.spec(), Rules::standard(), &reader)
    }
}
