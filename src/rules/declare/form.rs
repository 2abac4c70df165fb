//! What declarations say, as plain data for the schema, the reference and the dials.

use crate::rules::names::Vocabulary;

/// How a value is written.
#[derive(Clone, Debug)]
pub enum Form {
    Flag,
    Text,
    /// `Number` and `Whole` hold their least and greatest values.
    Number(f32, f32),
    Whole(i64, i64),
    Word(Vec<&'static str>),
    /// The name of a definition: what sort it is, and how to list those that the rules have.
    Name(&'static str, fn(&Vocabulary) -> Vec<&str>),
    /// `"name"` or `"name:argument"`, where the name is that of one of these variants.
    Variant(fn() -> Vec<VariantInfo>),
    /// A list, and the most entries that an author may write.
    List(Box<Form>, Option<usize>),
    /// A pair, and how it is shown: `[x, y]`.
    Pair(Box<Form>, &'static str),
    /// A table whose keys the author chooses: the form of its keys, and of its values.
    ByName(Box<Form>, Box<Form>),
    Either(Vec<Form>),
    Table(fn() -> TableInfo),
    /// A form that is used in many places or contains itself, under the title of the table that explains it.
    Named(&'static str, fn() -> Form),
}

/// What happens when a key is left out.
#[derive(Clone, Debug)]
pub enum Absent {
    Refused,
    Nothing,
    Default(toml::Value),
}

#[derive(Clone, Debug)]
pub struct KeyInfo {
    /// Empty if this stands only for the keys that it `brings`.
    pub name: &'static str,
    /// Another name that it can be written under.
    pub alias: Option<&'static str>,
    pub help: &'static str,
    pub form: Form,
    pub absent: Absent,
    /// Another table, whose keys are written beside this one.
    pub brings: Option<fn() -> TableInfo>,
    /// If it has a dial in the inspector, how far one press turns it.
    pub notch: Option<f64>,
    /// Changing it in a running game need not restart what anyone is doing.
    pub is_harmless: bool,
}

/// A table with fixed keys. If it has variants, it is exactly one of them.
#[derive(Clone, Debug)]
pub struct TableInfo {
    pub title: &'static str,
    pub about: &'static str,
    pub keys: Vec<KeyInfo>,
    pub variants: Vec<VariantInfo>,
}

#[derive(Clone, Debug)]
pub struct VariantInfo {
    pub names: &'static [&'static str],
    pub help: &'static str,
    pub keys: Vec<KeyInfo>,
    /// For an input, what it can read.
    pub bounds: Option<Bounds>,
}

/// The values that an input can read.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub least: f32,
    pub most: f32,
    /// How many different readings are worth trying between one whole number and the next.
    pub notches_in_one: f32,
    /// Otherwise these are only the usual readings.
    pub is_strict: bool,
}

impl std::fmt::Display for Bounds {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self { is_strict: true, notches_in_one: 1.0, .. } => write!(out, "1 or 0"),
            Self { is_strict: false, least: 0.0, .. } => write!(out, "0 or more"),
            Self { least, most, .. } => write!(out, "{least} to {most}"),
        }
    }
}

impl KeyInfo {
    /// This key, and all that it brings.
    pub fn expanded(self) -> Vec<Self> {
        let brought = self.brings.map(|table| table().all_keys()).unwrap_or_default();
        Some(self).filter(|key| !key.name.is_empty()).into_iter().chain(brought).collect()
    }
}

impl VariantInfo {
    /// A key that the variant is named after has the variant's own help.
    pub fn all_keys(&self) -> Vec<KeyInfo> {
        let keys = self.keys.iter().cloned().flat_map(KeyInfo::expanded);
        keys.map(|key| if key.help.is_empty() { KeyInfo { help: self.help, ..key } } else { key }).collect()
    }
}

impl TableInfo {
    /// Every key that can be written in it, whichever variant it is.
    pub fn all_keys(&self) -> Vec<KeyInfo> {
        let own = self.keys.iter().cloned().flat_map(KeyInfo::expanded);
        own.chain(self.variants.iter().flat_map(VariantInfo::all_keys)).collect()
    }

    /// The keys that do not belong to a variant.
    pub fn common_keys(&self) -> Vec<KeyInfo> {
        let with_brought = self.keys.iter().flat_map(|key| {
            let brought = key.brings.map(|table| table().common_keys()).unwrap_or_default();
            Some(key.clone()).filter(|key| !key.name.is_empty()).into_iter().chain(brought)
        });
        with_brought.collect()
    }

    pub fn key(&self, name: &str) -> Option<KeyInfo> {
        self.all_keys().into_iter().find(|key| key.name == name)
    }

    pub fn variant(&self, name: &str) -> Option<&VariantInfo> {
        self.variants.iter().find(|variant| variant.names.contains(&name))
    }

    pub fn variant_names(&self) -> Vec<&'static str> {
        self.variants.iter().flat_map(|variant| variant.names).copied().collect()
    }
}

impl Form {
    pub fn takes_number(&self) -> bool {
        match self {
            Self::Whole(..) => true,
            Self::Either(forms) => forms.iter().any(|form| matches!(form, Self::Number(..))),
            _ => false,
        }
    }

    /// A stand-in for a value, to show in a message.
    pub fn example(&self) -> String {
        match self {
            Self::Flag => "true".to_owned(),
            Self::Text | Self::Word(_) | Self::Name(..) | Self::Variant(_) => "\"…\"".to_owned(),
            Self::Number(..) | Self::Whole(..) => "NUMBER".to_owned(),
            Self::Pair(_, shown) => (*shown).to_owned(),
            Self::List(each, _) => format!("[{}]", each.example()),
            Self::ByName(_, value) => format!("{{ NAME = {} }}", value.example()),
            Self::Either(forms) => forms.first().map(Self::example).unwrap_or_default(),
            Self::Table(_) => "{ … }".to_owned(),
            Self::Named(_, form) => form().example(),
        }
    }
}
