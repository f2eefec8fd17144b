mod agreement;
mod edits;
mod file;
mod lore;
mod outline;
mod plans;

use escalade_api::folio::{Commission, Folio, Setting};
use escalade_castle::Wealth;
use escalade_terrain::Country;

fn folio(seed: u64, wealth: Wealth, country: Country) -> Folio {
    let mut commission = Commission { setting: Setting::Generated(country), ..Commission::default() };
    commission.pins.wealth = Some(wealth);
    commission.build(&seed.into()).unwrap()
}
