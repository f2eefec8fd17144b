//! Lets serde read a typed file's [`Fact`]s: it forgives what every reader of such files forgives, and a fault has its
//! line.

use std::fmt;

use escalade_base::{Fault, Result};
use escalade_rules::{Fact, Value, alike};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

pub(super) fn read<T: DeserializeOwned>(fact: Fact) -> Result<T> {
    T::deserialize(Lenient(fact)).map_err(|Slip(fault)| fault)
}

#[derive(Debug)]
struct Slip(Fault);

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Slip {}

impl de::Error for Slip {
    fn custom<T: fmt::Display>(words: T) -> Slip {
        Slip(crate::call::fault_of(&words.to_string()))
    }

    /// Only a pair has a length.
    fn invalid_length(length: usize, _: &dyn de::Expected) -> Slip {
        Slip(Fault::new(format!("this is a list of {length}"), "give two numbers, as in [1200, 800]"))
    }
}

struct Lenient(Fact);

type Read<T> = std::result::Result<T, Slip>;

impl Lenient {
    /// Gives this fact's line to a fault that has none.
    fn placed<T>(self, read: impl FnOnce(Fact) -> Read<T>) -> Read<T> {
        let place = self.0.place.clone();
        read(self.0).map_err(|Slip(fault)| Slip(Fault { place: fault.place.or(Some(place)), ..fault }))
    }

    /// As a number is read: `1 200` is 1200.
    fn unspaced(&self) -> Read<Fact> {
        Ok(Fact::new(&self.0.name, &self.0.text().map_err(Slip)?.replace(' ', ""), &self.0.place))
    }

    /// A list's items. Commas part them too, where `may_part` allows it.
    fn items<'de, V: Visitor<'de>>(self, may_part: fn(&str) -> bool, visitor: V) -> Read<V::Value> {
        let parts = |item: Fact| match item.text() {
            Ok(text) if may_part(text) => {
                text.split(',').map(|part| Fact::new(&item.name, part, &item.place)).collect()
            }
            _ => vec![item],
        };
        self.placed(|fact| {
            SeqDeserializer::new(fact.list().into_iter().flat_map(parts).map(Lenient)).deserialize_any(visitor)
        })
    }
}

fn known(what: &str, word: &str, names: &'static [&'static str]) -> Result<&'static str> {
    let found = names.iter().copied().find(|name| alike(name, word));
    found.ok_or_else(|| Fault::unknown(what, word, names.iter().map(|name| name.replace('_', "-"))))
}

impl IntoDeserializer<'_, Slip> for Lenient {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Lenient {
    type Error = Slip;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.placed(|fact| match fact.value {
            Value::Text(text) => match text.parse() {
                Ok(whole) => visitor.visit_u64(whole),
                Err(_) => visitor.visit_string(text),
            },
            Value::List(items) => SeqDeserializer::new(items.into_iter().map(Lenient)).deserialize_any(visitor),
            Value::Table(facts) => {
                visitor.visit_map(MapDeserializer::new(facts.into_iter().map(|it| (it.name.clone(), Lenient(it)))))
            }
        })
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_str(self.0.text().map_err(Slip)?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_bool(self.0.flag().map_err(Slip)?)
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_u8(self.unspaced()?.whole(0..=u8::MAX).map_err(Slip)?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_u32(self.unspaced()?.whole(0..=u32::MAX).map_err(Slip)?)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_i32(self.unspaced()?.whole(-100_000..=100_000).map_err(Slip)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f64(self.unspaced()?.number(-1e9..=1e9).map_err(Slip)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.placed(|fact| visitor.visit_some(Lenient(fact)))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        // A file's name may have a comma in it.
        self.items(|text| !text.contains('.'), visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.items(|_| true, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, words: &'static [&'static str], visitor: V) -> Read<V::Value> {
        self.placed(|fact| {
            let word = fact.text().and_then(|word| known("value", word, words)).map_err(Slip)?;
            visitor.visit_enum(word.into_deserializer())
        })
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, keys: &'static [&'static str], visitor: V) -> Read<V::Value> {
        let mut entries: Vec<(&str, Lenient)> = Vec::new();
        for fact in self.0.table().map_err(Slip)?.left {
            let key = known("key", &fact.name, keys).map_err(|fault| Slip(fault.at(&fact.place)))?;
            if entries.iter().any(|(earlier, _)| *earlier == key) {
                return Err(Slip(fact.fault(format!("`{}` is given twice", fact.name), "keep one of them")));
            }
            entries.push((key, Lenient(fact)));
        }
        visitor.visit_map(MapDeserializer::new(entries.into_iter()))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u16 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct map identifier ignored_any
    }
}
