//! Who holds a castle or a town before any war.

use escalade_castle::Wealth;
use escalade_lore::Tongue;
use escalade_rules::{Rule, Rules};

use crate::{Hold, Kingdom, Place};

pub const MOST_GARRISON: u32 = 1000;
/// The people of the rule book that townsfolk fight as.
pub const TOWNSFOLK: &str = "levy";

impl Hold {
    /// A ruin has none.
    pub fn usual_garrison(&self, rules: &Rules) -> u32 {
        let men = rules.number(match self.wealth {
            _ if self.ruin => return 0,
            Wealth::Poorest => Rule::CampaignGarrisonPoorest,
            Wealth::Middling => Rule::CampaignGarrisonMiddling,
            Wealth::Rich => Rule::CampaignGarrisonRich,
            Wealth::Richest => Rule::CampaignGarrisonRichest,
        });
        let more = if self.seat { men * rules.number(Rule::CampaignGarrisonSeat) } else { 0.0 };
        ((men + more) as u32).clamp(1, MOST_GARRISON)
    }
}

impl Place {
    /// The townsfolk who can man its walls.
    pub fn militia(&self, rules: &Rules) -> u32 {
        let men = f64::from(self.people) * rules.number(Rule::CampaignMilitiaShare);
        let men = men.min(rules.number(Rule::CampaignMilitiaMost)).max(rules.number(Rule::CampaignMilitiaLeast));
        (men as u32).clamp(1, MOST_GARRISON)
    }
}

impl Kingdom {
    /// The people of the rule book that its soldiers are.
    pub fn soldiers(&self) -> &str {
        self.people.as_deref().unwrap_or(if self.tongue == Tongue::Norse { "vikings" } else { "men-at-arms" })
    }
}
