use escalade_castle::{Castle, PieceId, PieceKind};
use escalade_lore::{FieldKind, Lore, Named, Office, PinnedPeople, Place, Sex, file};

use crate::castles::{all, lived_in};

/// All that the lore says, without the record of its mentions.
fn said(lore: &Lore) -> String {
    serde_json::to_string(&Lore { mentions: Default::default(), ..lore.clone() }).unwrap()
}

fn as_version_1(lore: &Lore) -> Lore {
    Lore { mentions: Default::default(), ..lore.clone() }
}

fn edit(lore: &mut Lore, castle: &Castle, id: &str, value: &str) {
    assert_eq!(lore.edit(castle, &[(id.into(), value.into())]).unwrap(), [0; 0], "{id}");
}

fn with_new_names(castle: &Castle, name: impl Fn(usize) -> String) -> Castle {
    let mut castle = castle.clone();
    let pieces = castle.pieces.iter_mut().filter_map(|piece| piece.name.as_mut());
    let names = pieces.chain(castle.wards.iter_mut().map(|ward| &mut ward.name)).chain([&mut castle.name]);
    names.enumerate().for_each(|(nth, old)| *old = name(nth));
    castle
}

#[test]
fn a_new_name_reaches_every_sentence_whether_or_not_mentions_were_saved() {
    for (castle, told) in all() {
        for mut lore in [told.clone(), as_version_1(told)] {
            let renamed = with_new_names(castle, |nth| format!("Place {nth}x"));
            lore.follow_names(castle, &renamed);
            let fields = lore.fields(&renamed).into_iter().filter(|field| field.kind == FieldKind::Name);
            let fields = fields.filter(|field| !field.id.starts_with("services") && !field.id.starts_with("garrison"));
            let edits: Vec<_> = fields.zip(0..).map(|(field, nth)| (field.id, format!("Name {nth}x"))).collect();
            lore.edit(&renamed, &edits).unwrap();
            lore.check(&renamed).unwrap();
            let said = said(&lore);
            // A stranger may share a lone given name, and a noble may be called after a village.
            for (named, old) in told.names(castle).filter(|(_, old)| old.contains(' ')) {
                let old = if named.is_built() { escalade_lore::prose::the(old)[1..].to_owned() } else { old.into() };
                assert!(!said.contains(&old), "seed {}: {old} is still spoken of", castle.seed);
            }
            assert!(lore.garrison.army.name.ends_with(&renamed.name));
            assert!(castle.facts.ruin || lore.history.contains(&lore.household[0].name));
        }
    }
}

#[test]
fn names_that_are_common_words_or_alike_can_be_given_and_taken_back() {
    for (castle, told) in all() {
        let mut lore = told.clone();
        let renamed = with_new_names(castle, |nth| ["the", "The Keep", "a", "Well"][nth % 4].into());
        lore.follow_names(castle, &renamed);
        let ids = told.household.iter().map(|person| format!("household.{}.name", person.office));
        let (confused, restored): (Vec<_>, Vec<_>) =
            ids.zip(&told.household).map(|(id, it)| ((id.clone(), "and".into()), (id, it.name.clone()))).unzip();
        lore.edit(&renamed, &confused).unwrap();
        let (renamed, mut lore) = file::open(&file::save(&renamed, &lore)).unwrap();
        lore.edit(&renamed, &restored).unwrap();
        lore.follow_names(&renamed, castle);
        assert!(lore == *told, "seed {}", castle.seed);
    }
}

#[test]
fn every_field_can_be_edited_and_nothing_else_changes() {
    let value = |nth: usize, kind| match kind {
        FieldKind::Age => "99".to_owned(),
        FieldKind::Sex => "woman".to_owned(),
        _ => format!("Zoë {{x}} <b> {nth}."),
    };
    for (castle, told) in all().step_by(6) {
        let before = told.fields(castle);
        // Names are left to the last round, since they reach other fields.
        let rounds: [fn(usize, FieldKind) -> bool; 3] = [
            |nth, kind| kind != FieldKind::Name && nth % 2 == 0,
            |nth, kind| kind != FieldKind::Name && nth % 2 == 1,
            |_, _| true,
        ];
        for is_edited in rounds {
            let (mut lore, chosen) =
                (told.clone(), before.iter().enumerate().filter(|(nth, it)| is_edited(*nth, it.kind)));
            let edits: Vec<_> = chosen.map(|(nth, field)| (field.id.clone(), value(nth, field.kind))).collect();
            assert_eq!(lore.edit(castle, &edits).unwrap(), [0; 0]);
            for (nth, (was, is)) in before.iter().zip(lore.fields(castle)).enumerate() {
                assert_eq!(is.value, if is_edited(nth, was.kind) { value(nth, was.kind) } else { was.value.clone() });
            }
        }
    }
}

#[test]
fn a_name_typed_into_a_text_follows_and_a_bad_edit_changes_nothing() {
    let (castle, told) = lived_in().next().unwrap();
    let (mut lore, cook) = (told.clone(), told.household.iter().find(|it| it.office == Office::Cook).unwrap());
    edit(&mut lore, castle, "history", &format!("Built by\n{}, for a bet. ", cook.name));
    edit(&mut lore, castle, "household.cook.name", "Nan");
    assert_eq!(lore.history, "Built by Nan, for a bet.");

    let edited = lore.clone();
    for (id, value) in
        [("history", " "), ("realm", "a\u{1}b"), ("household.cook.age", "old"), ("household.cook.sex", "x")]
    {
        let fault = lore.edit(castle, &[("liege".into(), "Bob".into()), (id.into(), value.into())]).unwrap_err();
        assert!(fault.place.as_deref() == Some(id) && lore == edited);
    }
    assert_eq!(lore.edit(castle, &[("household.leader.name".into(), "Bob".into())]).unwrap(), [0]);
}

#[test]
fn a_name_changed_in_the_file_reaches_every_sentence_on_opening() {
    let (castle, told) = lived_in().next().unwrap();
    let mut lore = told.clone();
    lore.household[0].name = "Ulla the Given".into();
    let (_, opened) = file::open(&file::save(castle, &lore)).unwrap();
    assert!(opened.history.contains("Ulla the Given") && !said(&opened).contains(&told.household[0].name));
}

#[test]
fn the_lord_a_title_and_a_prisoner_can_be_pinned_in_any_castle() {
    for (castle, told) in all() {
        let pinned = |lord, title, prisoner| {
            let mut lore = told.clone();
            lore.pin(castle, PinnedPeople { lord, title, prisoner }).unwrap();
            lore.check(castle).unwrap();
            lore
        };
        let lore = pinned(Some("Sir Strahd Voss"), Some("Count"), Some("Princess Aria"));
        let prisoners: Vec<_> = lore.household.iter().filter(|it| it.office == Office::Prisoner).collect();
        assert_eq!((&lore.household[0].name[..], lore.household[0].sex), ("Count Strahd Voss", Sex::Man));
        assert_eq!((prisoners.len(), &prisoners[0].name[..], prisoners[0].sex), (1, "Princess Aria", Sex::Woman));
        assert!(!said(&lore).contains(&told.household[0].name));

        let lore = pinned(None, Some("Baroness"), None);
        assert!(lore.household[0].name.starts_with("Baroness ") && lore.household[0].sex == Sex::Woman);
        assert!(lore.household.iter().all(|it| it.office != Office::Consort || it.sex == Sex::Man));
        assert_eq!(pinned(None, Some("Warden"), None).household[1..].len(), told.household.len() - 1);
        assert!(pinned(None, None, None) == *told);
    }
}

#[test]
fn lore_carried_over_no_change_is_the_same() {
    for (castle, lore) in all() {
        assert!(lore.carried_over(castle, castle, Some) == *lore, "seed {}", castle.seed);
    }
}

#[test]
fn a_piece_that_is_replaced_takes_only_its_own_lore_with_it() {
    for (castle, told) in lived_in().step_by(3) {
        let is_lesser = |kind: &PieceKind| matches!(kind, PieceKind::Tower { .. } | PieceKind::Building(_));
        for gone in castle.pieces.iter().filter(|it| is_lesser(&it.kind) && it.name.is_some()).step_by(7) {
            let mut new = castle.clone();
            new.pieces[gone.id.index()].name = Some("Newfangled Place".into());
            let lore = told.carried_over(castle, &new, |id: PieceId| (id != gone.id).then_some(id));
            lore.check(&new).unwrap();
            let people = |lore: &Lore| lore.household.iter().map(|it| (it.name.clone(), it.age)).collect::<Vec<_>>();
            assert_eq!((people(&lore), &lore.history), (people(told), &told.history));
            let is_elsewhere = |place: Place| place.piece(castle).is_none_or(|piece| piece.id != gone.id);
            let looks_on_it = |nth: usize| {
                let mut mentions = told.mentions.get(&format!("sights.{nth}.seen")).into_iter().flatten();
                mentions.any(|it| it.of == Named::Piece(gone.id))
            };
            for (nth, sight) in told.sights.iter().enumerate().filter(|(_, it)| is_elsewhere(it.place)) {
                assert_eq!(lore.sights.contains(sight), !looks_on_it(nth), "{}", sight.seen);
            }
            let mut mentions = lore.mentions.values().flatten();
            assert!(mentions.all(|it| it.of != Named::Piece(gone.id) || it.words.ends_with("Newfangled Place")));
            assert!((2..=3).contains(&lore.secrets.ways_in.len()));
        }
    }
}
