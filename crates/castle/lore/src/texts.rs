//! Every text of the lore, each with an id: its path in the saved file.

use crate::{Lore, Notice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextKind {
    Prose,
    /// The name of someone whom no other text speaks of.
    Name,
    /// Worked out from the plan and the watch, and so worked out again when they change.
    Measured,
}

impl Lore {
    pub(crate) fn texts_mut(&mut self) -> Vec<(String, TextKind, &mut String)> {
        use TextKind::*;
        let (services, secrets) = (&mut self.services, &mut self.secrets);
        let mut texts = vec![
            ("history".to_owned(), Prose, &mut self.history),
            ("rumour.said".to_owned(), Prose, &mut self.rumour.said),
            ("rumour.secret".to_owned(), Prose, &mut self.rumour.secret),
            ("garrison.army.name".to_owned(), Prose, &mut self.garrison.army.name),
            ("secrets.treasure.safeguard".to_owned(), Prose, &mut secrets.treasure.safeguard),
        ];
        texts.extend(Some(&mut self.house).filter(|it| !it.is_empty()).map(|text| ("house".to_owned(), Prose, text)));
        texts.extend(secrets.watchword.as_mut().map(|text| ("secrets.watchword".to_owned(), Prose, text)));
        macro_rules! each {
            ($path:expr, $items:expr, $($field:ident: $kind:expr),+) => {
                for (nth, item) in $items.iter_mut().enumerate() {
                    $(texts.push((format!("{}.{nth}.{}", $path, stringify!($field)), $kind, &mut item.$field));)+
                }
            };
        }
        each!("household", self.household, manner: Prose, secret: Prose);
        each!("garrison.stations", self.garrison.stations, leader: Name);
        each!("sights", self.sights, seen: Prose);
        each!("secrets.finds", secrets.finds, what: Prose);
        each!("secrets.ways_in", secrets.ways_in, how: Prose, snag: Prose, clue: Prose, beyond: Measured);
        each!("secrets.patrols", secrets.patrols, name: Measured);
        let notices: [(_, &mut Vec<Notice>, _); 2] =
            [("services.jobs", &mut services.jobs, Prose), ("services.heads", &mut services.heads, Name)];
        for (path, notices, title) in notices {
            each!(path, notices, title: title, text: Prose, secret: Prose);
        }
        if let Some(lists) = &mut services.tournament {
            texts.push(("services.tournament.prize".to_owned(), Prose, &mut lists.prize));
            each!("services.tournament.entrants", lists.entrants, name: Name, repute: Prose);
        }
        let shops = [&mut services.armourer, &mut services.weaponsmith, &mut services.stables];
        for (trade, shop) in ["armourer", "weaponsmith", "stables"].into_iter().zip(shops) {
            texts.extend(shop.as_mut().map(|shop| (format!("services.{trade}.bargain"), Prose, &mut shop.bargain)));
        }
        let things = secrets.treasure.things.iter_mut().enumerate();
        texts.extend(things.map(|(nth, thing)| (format!("secrets.treasure.things.{nth}"), Prose, thing)));
        texts
    }
}
