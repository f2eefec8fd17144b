//! A castle as a module for Foundry VTT, with its people and any adventure.

use escalade_base::Result;
use escalade_lore::{Hours, Place, Watch};
use escalade_terrain::DVec2;
use escalade_vtt::module::{Adventure, Contents, Role, Shift, Token, module};

use crate::folio::{Folio, Presentation};

impl Folio {
    pub(crate) fn foundry_module(&self, shown: &Presentation, adventure: Option<Adventure>) -> Result<Vec<u8>> {
        let plain = Presentation { light: Default::default(), grid: false, ..shown.clone() };
        // Where people are, and which doors are locked, are secrets.
        let [day, night] =
            [Watch::Day, Watch::Night].map(|it| if shown.players { Shift::default() } else { self.shift(it) });
        let contents = Contents { gazetteer: self.gazetteer(&plain, true), day, night, adventure };
        module(&self.castle, shown.storey(), &self.request(shown), &contents)
    }

    fn shift(&self, watch: Watch) -> Shift {
        let (castle, secrets, is_day) = (&self.castle, &self.lore.secrets, watch == Watch::Day);
        let token = |name: &str, role, place: Place, at: DVec2| Token {
            name: name.into(),
            role,
            at,
            storey: place.floor(castle).map_or(0, |floor| floor.storey),
        };
        // An edited file may post any number.
        let times = |token: Token, men: u32| vec![token; men.min(20) as usize];
        let household = self.lore.household.iter().map(|person| {
            let place = if is_day { person.by_day } else { person.by_night };
            token(&person.name, Role::Household, place, place.point(castle))
        });
        let sentries = secrets.posts.iter().flat_map(|post| {
            times(
                token("Sentry", Role::Sentry, post.place, post.point(castle)),
                if is_day { post.by_day } else { post.by_night },
            )
        });
        let patrols = secrets.patrols.iter().filter(|patrol| patrol.watch == watch).flat_map(|patrol| {
            let start = patrol
                .stops
                .first()
                .map(|stop| token(&patrol.name, Role::Sentry, stop.place, stop.place.point(castle)));
            start.map_or_else(Vec::new, |start| times(start, patrol.men))
        });
        let locks = secrets.locks.iter().filter(|lock| lock.hours == Hours::Always || !is_day);
        Shift {
            tokens: household.chain(sentries).chain(patrols).collect(),
            locked: locks.flat_map(|lock| lock.doors.iter().copied()).collect(),
        }
    }
}
