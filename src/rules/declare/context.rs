//! What a definition can refer to while it is read.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::base::{IdSet, Table};
use crate::rules::facts::FactBook;
use crate::rules::limits::{self, Allowance};
use crate::rules::names::Vocabulary;
use crate::rules::source::Value;
use crate::rules::{GoodsId, Rules};

/// One named entry of a section, such as `[rules.traits.glutton]`.
#[derive(Clone)]
pub struct Entry<'a> {
    pub name: String,
    /// Where the name was first written, which may be in the base though the body has been changed since.
    pub key: Value<'a>,
    pub body: Value<'a>,
}

/// The NPCs and teams of a world. Each method reports a name that it does not know.
pub trait People {
    fn has_npc(&self, written: Value) -> bool;
    fn has_team(&self, written: Value) -> bool;
}

pub struct Context<'a> {
    pub names: &'a Vocabulary,
    /// The items that each name of goods covers.
    pub goods: &'a Table<GoodsId, IdSet>,
    /// Shared definitions, which are read again wherever they are used.
    pub curves: BTreeMap<String, Value<'a>>,
    pub considerations: BTreeMap<String, Value<'a>>,
    pub facts: FactBook,
    /// The name of the definition that is being read.
    pub defining: RefCell<String>,
    pub axes: RefCell<Vec<String>>,
    /// `None` once the rules are complete, and can gain no axis.
    new_axes: Option<RefCell<Allowance>>,
    pub people: Option<&'a dyn People>,
}

impl<'a> Context<'a> {
    /// For reading rules.
    pub fn new(names: &'a Vocabulary, goods: &'a Table<GoodsId, IdSet>) -> Self {
        Self {
            names,
            goods,
            curves: BTreeMap::new(),
            considerations: BTreeMap::new(),
            facts: FactBook::default(),
            defining: RefCell::default(),
            axes: RefCell::default(),
            new_axes: Some(Allowance::of(limits::AXES).into()),
            people: None,
        }
    }

    /// For reading the rest of a world, once its rules are complete.
    pub fn of_world(rules: &'a Rules, people: Option<&'a dyn People>) -> Self {
        Self {
            axes: rules.axes.clone().into(),
            new_axes: None,
            people,
            ..Self::new(&rules.names, &rules.goods)
        }
    }

    /// The index of an axis of personality. Axes need no declaring: naming one in the rules makes it.
    pub fn axis(&self, written: Value) -> Option<usize> {
        let (name, mut axes) = (written.folded()?, self.axes.borrow_mut());
        match (axes.iter().position(|axis| *axis == name), &self.new_axes) {
            (Some(known), _) => Some(known),
            (None, None) => {
                written.unknown(format!("unknown axis `{name}`"), &name, axes.iter().map(String::as_str))
            }
            (None, Some(allowance)) if allowance.borrow_mut().admits(written) => {
                axes.push(name);
                Some(axes.len() - 1)
            }
            (None, Some(_)) => written.refuse(
                format!("a world can add at most {} axes of personality", limits::AXES),
                "use one of the others",
            ),
        }
    }
}
