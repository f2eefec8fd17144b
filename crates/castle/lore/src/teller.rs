//! Deals cards of prose from a tradition's decks, with blanks for this castle's names.

use std::collections::{BTreeMap, BTreeSet};

use escalade_base::Stream;
use escalade_base::text::capitalised;
use escalade_castle::{BuildingUse, Castle, FurnishingKind, Moat, Piece, PieceKind, Room, Voice};
use escalade_tradition::{Card, Lord, Names, Office, Run, Sex, Tradition, runs};

use crate::cut::Cut;
use crate::mention::blank;
use crate::neighbours::Known;
use crate::place::{buildings, rooms};
use crate::prose::spelt;
use crate::{Named, NeighbourKind, Place};

/// A castle with more rooms than this has a larger hand, up to so many times the usual.
const USUAL_ROOMS: f64 = 170.0;
const MOST_GREATNESS: f64 = 1.5;
/// A card is not dealt to a room that has none of these, if it speaks of "the" one.
const FURNITURE: [(&str, &[FurnishingKind]); 8] = [
    ("hearth", &[FurnishingKind::Hearth]),
    ("brazier", &[FurnishingKind::Brazier]),
    ("chest", &[FurnishingKind::Chest]),
    ("barrel", &[FurnishingKind::Barrel]),
    ("bench", &[FurnishingKind::Bench, FurnishingKind::Workbench]),
    ("spit", &[FurnishingKind::Spit]),
    ("bed", &[FurnishingKind::Bed, FurnishingKind::CanopyBed]),
    (
        "table",
        &[FurnishingKind::Table, FurnishingKind::HighTable, FurnishingKind::RoundTable, FurnishingKind::KitchenTable],
    ),
];
/// Slots that are drawn afresh for each card.
const DRAWN: [&str; 6] = ["village", "man", "woman", "few", "coins", "sum"];

pub(crate) struct Teller<'a> {
    pub castle: &'a Castle,
    pub tradition: &'a Tradition,
    pub names: Names<'a>,
    /// The kind of lord that it has, if its tradition has kinds.
    pub lord: Option<&'a Lord>,
    /// The household's names, which no stranger may have.
    pub taken: Vec<String>,
    /// The names of the castle and its neighbours, which nobody here is called after.
    pub places: Vec<String>,
    pub cut: Cut,
    voice: Voice,
    villages: Vec<String>,
    /// The slots that mean the same on every card.
    slots: BTreeMap<String, String>,
    /// Words for what this castle does not have. No card that uses them is dealt while there are others.
    pub lacks: Vec<&'static str>,
    /// The room that is being told of.
    room: Option<&'a Room>,
    dealt: BTreeSet<&'a str>,
    /// How much larger its hands are than the usual.
    greatness: f64,
    /// Each deck that has been dealt from, as the cut orders it.
    orders: BTreeMap<String, Vec<(f64, &'a Card)>>,
}

impl<'a> Teller<'a> {
    pub fn new(castle: &'a Castle, tradition: &'a Tradition, known: &Known) -> Self {
        let of_kind = |kind| (0..known.neighbours.len()).filter(move |&nth| known.neighbours[nth].kind == kind);
        let first = |kind| of_kind(kind).next().expect("every kind of neighbour is known");
        let slots = [
            ("castle", blank(Named::Castle)),
            ("keep", Place::Piece(castle.refuge().id).name(castle)),
            ("realm", blank(Named::Realm)),
            ("liege", blank(Named::Liege)),
            ("town", blank(Named::Neighbour(first(NeighbourKind::Town)))),
            ("friend", blank(Named::Neighbour(first(NeighbourKind::Friend)))),
            ("foe", blank(Named::Neighbour(first(NeighbourKind::Foe)))),
            ("foe_lord", blank(Named::Lord(first(NeighbourKind::Foe)))),
        ];
        let lords = &tradition.people.lords;
        // A garrison that is given tells what kind of lord it serves.
        let served = lords.iter().find(|lord| known.soldiers.is_some() && lord.soldiers == known.soldiers);
        Teller {
            castle,
            tradition,
            names: tradition.people.names(known.tongue),
            lord: served.or_else(|| lords.get(castle.seed.stream("lord").below(lords.len()))),
            taken: Vec::new(),
            places: known.neighbours.iter().map(|it| &it.name).chain([&castle.name]).cloned().collect(),
            cut: Cut::of(&castle.seed),
            voice: castle.tradition.voice.unwrap_or(tradition.voice),
            villages: of_kind(NeighbourKind::Village).map(|nth| blank(Named::Neighbour(nth))).collect(),
            slots: slots.map(|(slot, name)| (slot.to_owned(), name)).into(),
            lacks: lacks(castle),
            room: None,
            dealt: BTreeSet::new(),
            greatness: (rooms(castle).count() as f64 / USUAL_ROOMS).sqrt().clamp(1.0, MOST_GREATNESS),
            orders: BTreeMap::new(),
        }
    }

    pub fn stream(&self, concern: &str) -> Stream {
        self.castle.seed.stream("lore").fork(concern)
    }

    /// Settles what a slot stands for from now on.
    pub fn name(&mut self, slot: impl ToString, name: impl ToString) {
        self.slots.insert(slot.to_string(), name.to_string());
    }

    /// Deals what is told of the holder of an office, who must not be named in it as someone else.
    pub fn about<T>(&mut self, office: Office, deal: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.slots.remove_entry(&office.to_string());
        let dealt = deal(self);
        self.slots.extend(own);
        dealt
    }

    /// Deals what is told of a room, which must not speak of furniture that the room lacks.
    pub fn inside<T>(&mut self, room: &'a Room, deal: impl FnOnce(&mut Self) -> T) -> T {
        self.room = Some(room);
        let dealt = deal(self);
        self.room = None;
        dealt
    }

    /// How likely something in this voice is to be dealt, beside a plain card that all traditions share.
    pub fn weight(&self, voice: Voice, is_own: bool) -> f64 {
        let by_voice = match voice {
            Voice::Plain => 1.0,
            Voice::Grim if voice == self.voice => 1.7,
            Voice::Wry if voice == self.voice => 1.2,
            _ => 0.0,
        };
        by_voice * if is_own { 2.5 } else { 1.0 }
    }

    /// Whether a text names nobody and nothing that this castle lacks, and suits its climate.
    pub fn fits(&self, text: &str) -> bool {
        let is_known =
            |run| !matches!(run, Run::Slot(slot) if !DRAWN.contains(&slot) && !self.slots.contains_key(slot));
        runs(text).all(is_known) && self.suits(text)
    }

    /// The same, whoever it may name.
    pub fn suits(&self, text: &str) -> bool {
        !self.lacks.iter().any(|words| text.contains(words))
            && self.room.is_none_or(|room| has_all_named_in(room, text))
            && self.tradition.prose.suits(text, self.castle.terrain.ground.climate)
    }

    /// A card that this castle has not had, if there is such a deck and it is not used up.
    pub fn fresh<const FIELDS: usize>(&mut self, deck: &str, stream: &mut Stream) -> Option<[String; FIELDS]> {
        self.draw(deck, None).map(|card| self.read(card, stream))
    }

    /// The same, from only the few cards of the deck that are in this castle's hand. A reader of several castles then
    /// meets few cards twice, however short the deck or large the castle.
    pub fn seldom<const FIELDS: usize>(&mut self, deck: &str, stream: &mut Stream) -> Option<[String; FIELDS]> {
        self.often(deck, 1, stream)
    }

    /// The same, from a hand so many times larger, for a deck that few castles have a use for.
    pub fn often<const FIELDS: usize>(
        &mut self,
        deck: &str,
        times: u32,
        stream: &mut Stream,
    ) -> Option<[String; FIELDS]> {
        self.draw(deck, Some(times)).map(|card| self.read(card, stream))
    }

    /// A fresh card while there are any, and after that any card. The deck must be one that every tradition has.
    pub fn deal<const FIELDS: usize>(&mut self, deck: &str, stream: &mut Stream) -> [String; FIELDS] {
        self.fresh(deck, stream).unwrap_or_else(|| {
            let all = self.tradition.prose.deck(deck);
            let spoken: Vec<&Card> = all.iter().filter(|card| self.weight(card.voice, false) > 0.0).collect();
            self.read(if spoken.is_empty() { stream.pick(all) } else { stream.pick::<&Card>(&spoken) }, stream)
        })
    }

    /// The first field of a card.
    pub fn tell(&mut self, deck: &str, stream: &mut Stream) -> String {
        let [line] = self.deal(deck, stream);
        line
    }

    /// From the deck of this family for its kind of lord, if it has a kind and there is such a deck.
    pub fn of_the_lord<const FIELDS: usize>(&mut self, family: &str, stream: &mut Stream) -> Option<[String; FIELDS]> {
        let deck = format!("{family}-lord-{}", slug(&self.lord?.called));
        self.fresh(&deck, stream)
    }

    /// The next card that fits, before it is worded: from a hand of so many times the usual size, or from the whole deck.
    pub fn draw(&mut self, deck: &str, hand: Option<u32>) -> Option<&'a Card> {
        let prose = &self.tradition.prose;
        if !self.orders.contains_key(deck) {
            let order = self.cut.order(deck, prose.deck(deck), |card| self.weight(card.voice, card.is_own));
            self.orders.insert(deck.to_owned(), order);
        }
        let is_in_hand = |depth: f64, card: &Card| {
            let share = if card.is_own { prose.own_hand } else { prose.hand };
            hand.is_none_or(|times| depth < share * self.weight(card.voice, false) * self.greatness * f64::from(times))
        };
        let &(_, card) = self.orders[deck].iter().find(|(depth, card)| {
            is_in_hand(*depth, card) && !self.dealt.contains(&card.text[..]) && self.fits(&card.text)
        })?;
        self.dealt.insert(&card.text);
        Some(card)
    }

    pub fn read<const FIELDS: usize>(&self, card: &Card, stream: &mut Stream) -> [String; FIELDS] {
        let key = stream.bits();
        let slots = stream.fork_nth(key.into());
        card.fields().map(|field| self.worded(field, &slots))
    }

    /// Texts that are worded from the same stream agree in what they draw.
    ///
    /// Names are put in last and are not read again, so a user's name may hold any marks.
    pub fn worded(&self, text: &str, slots: &Stream) -> String {
        let mut worded = String::new();
        for run in runs(&chosen(text, slots)) {
            match run {
                Run::Words(words) => worded += words,
                Run::Slot(slot) => {
                    let name = self.slot(slot, &mut slots.fork(slot));
                    let begins = worded.is_empty() || worded.ends_with(". ");
                    worded += &if begins { capitalised(&name) } else { name };
                }
            }
        }
        worded
    }

    /// The name of a commoner who is not of the household.
    pub fn stranger(&self, sex: Sex, stream: &mut Stream) -> String {
        let mut names = std::iter::repeat_with(|| self.names.commoner(sex, stream));
        names.find(|name| !self.taken.contains(name)).unwrap_or_default()
    }

    fn slot(&self, slot: &str, stream: &mut Stream) -> String {
        match slot {
            "village" => stream.pick(&self.villages).clone(),
            "man" => self.stranger(Sex::Man, stream),
            "woman" => self.stranger(Sex::Woman, stream),
            "few" => spelt(stream.whole(3, 9)),
            "coins" => stream.whole(14, 90).to_string(),
            "sum" => (50 * stream.whole(2, 12)).to_string(),
            _ => self.slots.get(slot).cloned().unwrap_or_else(|| format!("the {}", slot.replace('-', " "))),
        }
    }
}

/// A name as it stands in a deck's.
pub(crate) fn slug(name: &str) -> String {
    name.to_lowercase().replace(' ', "-")
}

pub(crate) fn has_all_named_in(room: &Room, text: &str) -> bool {
    let words: Vec<&str> = text.split(|letter: char| !letter.is_alphabetic()).collect();
    let named = words.windows(2).filter(|pair| pair[0].eq_ignore_ascii_case("the"));
    let mut wanted = named.filter_map(|pair| FURNITURE.iter().find(|(word, _)| *word == pair[1]));
    wanted.all(|(_, kinds)| room.furnishings.iter().any(|thing| kinds.contains(&thing.kind)))
}

fn lacks(castle: &Castle) -> Vec<&'static str> {
    let has = |wanted: fn(&Piece) -> bool| castle.pieces.iter().any(wanted);
    let wants: [(bool, &[&str]); 6] = [
        (castle.facts.moat == Moat::Wet, &["he moat"]),
        (castle.facts.moat == Moat::Dry, &["dry ditch"]),
        (has(|piece| matches!(piece.kind, PieceKind::Keep { .. })), &["he keep"]),
        (has(|piece| piece.length().is_some()), &["curtain", "he wall walk", "outer wall"]),
        (castle.main_gate().is_some(), &["he gate"]),
        (castle.facts.ruin || buildings(castle, BuildingUse::Well).next().is_some(), &["he well"]),
    ];
    wants.into_iter().filter(|(is_there, _)| !is_there).flat_map(|(_, words)| words.iter().copied()).collect()
}

/// Settles each `[a|b]`. Two that offer the same are settled alike.
pub fn chosen(text: &str, slots: &Stream) -> String {
    let choose = |run: &str| slots.fork(run).below(run.split('|').count());
    let runs = text.split(['[', ']']).enumerate();
    runs.map(|(place, run)| if place % 2 == 1 { run.split('|').nth(choose(run)).unwrap_or(run) } else { run }).collect()
}
