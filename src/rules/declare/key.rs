//! Keys: a shape, and what happens when it is left out. Tables of them are [`Declared`].

use super::context::{Context, Entry};
use super::form::{Absent, Bounds, Form, KeyInfo, TableInfo};
use super::shape::{Shape, flag};
use crate::rules::source::{Fields, Node, Value};

/// A struct that is read from a table. [`table!`](super::table) implements it.
pub trait Declared: Sized + 'static {
    fn info() -> TableInfo;

    /// `None` if a key that cannot be done without is missing or wrong.
    fn read(fields: &Fields, cx: &Context) -> Option<Self>;

    fn read_entry(entry: &Entry, cx: &Context) -> Option<Self> {
        cx.defining.replace(entry.name.clone());
        Self::read(&entry.body.fields(), cx)
    }
}

/// An enum whose variants are written by name. [`variants!`](super::variants) implements it.
pub trait Variants: Sized + 'static {
    fn info() -> TableInfo;

    fn read_variant(name: &str, fields: &Fields, cx: &Context) -> Option<Self>;

    /// For an input, what it can read.
    fn declared_bounds(&self) -> Option<Bounds>;

    /// Reads `"name:argument"`, where the argument is the value of the variant's first key. The other
    /// keys come from `fields`. Problems with the argument are shown at `written`.
    fn read_with_argument(
        name: &str,
        argument: Option<&str>,
        written: Value,
        fields: Fields,
        cx: &Context,
    ) -> Option<Self> {
        let first = match argument {
            Some(_) => Self::info().variant(name)?.all_keys().into_iter().next(),
            None => None,
        };
        let node = first.as_ref().zip(argument).map(|(key, text)| {
            let whole = text.parse::<i64>().ok().filter(|_| key.form.takes_number());
            (key.name, Node::made_of(&whole.map_or(text.into(), toml::Value::from), written.span()))
        });
        Self::read_variant(
            name,
            &fields.or_else(node.as_ref().map(|(key, node)| (*key, written.as_if(node)))),
            cx,
        )
    }
}

type Reader<T> = dyn Fn(&KeyInfo, &Fields, &Context) -> Option<T>;

pub struct Key<T> {
    info: KeyInfo,
    read: Box<Reader<T>>,
}

impl<T: 'static> Key<T> {
    fn new(
        form: Form,
        absent: Absent,
        read: impl Fn(&KeyInfo, &Fields, &Context) -> Option<T> + 'static,
    ) -> Self {
        let info = KeyInfo {
            name: "",
            alias: None,
            help: "",
            form,
            absent,
            brings: None,
            notch: None,
            is_harmless: false,
        };
        Self { info, read: Box::new(read) }
    }

    /// Gives it a dial in the inspector, which one press turns this far.
    pub fn dial(mut self, notch: f64) -> Self {
        self.info.notch = Some(notch);
        self
    }

    /// Says that changing it in a running game need not restart what anyone is doing.
    pub fn harmless(mut self) -> Self {
        self.info.is_harmless = true;
        self
    }

    pub fn map<U>(self, change: fn(T) -> U) -> Key<U>
    where
        U: 'static,
    {
        Key {
            info: self.info,
            read: Box::new(move |key, fields, cx| (self.read)(key, fields, cx).map(change)),
        }
    }

    pub fn alias(mut self, name: &'static str) -> Self {
        self.info.alias = Some(name);
        self
    }

    pub fn info(self, name: &'static str, help: &'static str) -> KeyInfo {
        let is_key = self.info.brings.is_none() || !matches!(self.info.form, Form::Table(_));
        KeyInfo { name: if is_key { name } else { "" }, help: help.trim(), ..self.info }
    }

    pub fn read(self, name: &'static str, help: &'static str, fields: &Fields, cx: &Context) -> Option<T> {
        (self.read)(&KeyInfo { name, help, ..self.info }, fields, cx)
    }
}

fn written<'a>(key: &KeyInfo, fields: &Fields<'a>) -> Option<Value<'a>> {
    key.alias
        .and_then(|alias| fields.get(alias))
        .or(fields.get(key.name))
        .map(|value| value.with_meaning(key.help))
}

impl<T: 'static> Shape<T> {
    /// Left out, it is as if `default` had been written. So it is after a mistake, which has been reported.
    pub fn or(self, default: impl Into<toml::Value>) -> Key<T> {
        let default = default.into();
        Key::new(self.form.clone(), Absent::Default(default.clone()), move |key, fields, cx| {
            written(key, fields)
                .and_then(|value| self.read(value, cx))
                .or_else(|| self.read(fields.table.as_if(&Node::made_of(&default, fields.table.span())), cx))
        })
    }

    /// Left out, it is the same as another key.
    pub fn or_same_as(self, other: &'static str) -> Key<T> {
        Key::new(self.form.clone(), Absent::Nothing, move |key, fields, cx| {
            self.read(written(key, fields).or(fields.get(other))?, cx)
        })
    }

    pub fn optional(self) -> Key<Option<T>> {
        self.map(Some).or_empty()
    }

    /// Left out, it is no text, an empty list or the like.
    pub fn or_empty(self) -> Key<T>
    where
        T: Default,
    {
        self.otherwise(T::default)
    }

    /// Left out, it has a value that cannot be written, such as no limit at all.
    pub fn otherwise(self, absent: fn() -> T) -> Key<T> {
        Key::new(self.form.clone(), Absent::Nothing, move |key, fields, cx| {
            Some(written(key, fields).and_then(|value| self.read(value, cx)).unwrap_or_else(absent))
        })
    }

    pub fn required(self) -> Key<T> {
        Key::new(self.form.clone(), Absent::Refused, move |key, fields, cx| match written(key, fields) {
            Some(value) => self.read(value, cx),
            None => fields.missing(key.name, &key.form.example()),
        })
    }
}

/// A flag that is off unless it is written.
pub fn switch() -> Key<bool> {
    flag().or(false)
}

/// A key that is read elsewhere, because that needs more than one table can give.
pub fn described(form: Form) -> Key<()> {
    Shape::new(form, |_, _| Some(())).or_empty()
}

/// A table within this one.
pub fn table<T: Declared>() -> Shape<T> {
    Shape::new(Form::Table(T::info), |value, cx| T::read(&value.fields(), cx))
}

/// The keys of another table, written in this one.
pub fn shared<T: Declared>() -> Key<T> {
    let mut key = Key::new(Form::Table(T::info), Absent::Nothing, |_, fields, cx| T::read(fields, cx));
    key.info.brings = Some(T::info);
    key
}

/// A key that names a variant, whose keys are written beside it: `do = "build"`.
pub fn tagged<T: Variants>(what: &'static str) -> Key<T> {
    let mut key = Key::new(Form::Word(T::info().variant_names()), Absent::Refused, move |key, fields, cx| {
        let Form::Word(names) = &key.form else { return None };
        let name = match fields.get(key.name) {
            Some(value) => value.word(what, &Vec::from_iter(names.iter().map(|&name| (name, name)))),
            None => fields.missing(key.name, &key.form.example()),
        };
        T::read_variant(name.or_else(|| fields.abandon())?, fields, cx)
    });
    key.info.brings = Some(T::info);
    key
}

/// Exactly one variant, each of which is named after its first key. `problem` is for any other number.
pub fn one_of<T: Variants>(problem: &'static str) -> Key<T> {
    let mut key = Key::new(Form::Table(T::info), Absent::Refused, move |_, fields, cx| {
        let names = T::info().variant_names();
        match Vec::from_iter(names.iter().filter(|name| fields.get(name).is_some()))[..] {
            [name] => {
                for variant in T::info().variants {
                    variant.keys.iter().for_each(|key| fields.goes_only_with(key.name, variant.names[0]));
                }
                T::read_variant(name, fields, cx)
            }
            _ => {
                if fields.table.is_table() {
                    fields.table.error(problem, format!("give one of: {}", names.join(", ")));
                }
                fields.abandon()
            }
        }
    });
    key.info.brings = Some(T::info);
    key
}

/// A table of definitions, under names that the author chooses. They are read once all names are known.
pub fn definitions<T: Declared>() -> Key<()> {
    described(Form::ByName(Box::new(Form::Text), Box::new(Form::Table(T::info))))
}
