//! Which keys each action has, as the player has set them.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::action::{ACTIONS, Action};
use super::bindings::{BINDINGS, Binding, Context};
use super::key::Key;
use crate::base::text::suggest;

/// The keys of each of [`ACTIONS`].
#[derive(Clone, Debug, PartialEq)]
pub struct Keymap(Vec<Vec<Key>>);

impl Default for Keymap {
    fn default() -> Self {
        Self(
            ACTIONS
                .iter()
                .map(|(.., keys)| keys.split(' ').filter_map(|key| key.parse().ok()).collect())
                .collect(),
        )
    }
}

fn contexts_of(action: Action) -> impl Iterator<Item = Context> {
    BINDINGS.iter().filter(move |binding| binding.actions.contains(&action)).map(|binding| binding.context)
}

impl Keymap {
    fn names() -> impl Iterator<Item = &'static str> + Clone {
        ACTIONS.iter().map(|&(name, ..)| name)
    }

    pub fn usual_keys() -> impl Iterator<Item = (&'static str, &'static str)> {
        ACTIONS.iter().map(|&(name, _, keys)| (name, keys))
    }

    /// Binds keys to the named action. For an unknown name, the error says what might have been meant.
    pub fn set(&mut self, name: &str, keys: Vec<Key>) -> Result<(), String> {
        let place =
            Self::names().position(|known| known == name).ok_or_else(|| suggest(name, Self::names()))?;
        self.0[place] = keys;
        Ok(())
    }

    pub fn take_from(&mut self, name: &str, key: Key) {
        if let Some(place) = Self::names().position(|known| known == name) {
            self.0[place].retain(|&held| held != key);
        }
    }

    /// Another action that has one of this one's keys, and would hide it or be hidden by it. The
    /// few that share a key from the start, such as drag and live-or-decided, are meant to.
    pub fn clash(&self, name: &str) -> Option<(Key, &'static str)> {
        let (place, usual) = (Self::names().position(|known| known == name)?, Self::default());
        let meets = |other: usize| {
            contexts_of(ACTIONS[place].1).any(|a| contexts_of(ACTIONS[other].1).any(|b| a.meets(b)))
        };
        let is_meant = |other: usize| usual.0[other].iter().any(|key| usual.0[place].contains(key));
        let mut others = (0..ACTIONS.len()).filter(|&other| meets(other) && !is_meant(other));
        others.find_map(|other| {
            Some((*self.0[place].iter().find(|key| self.0[other].contains(key))?, ACTIONS[other].0))
        })
    }

    fn keys_of(&self, action: Action) -> &[Key] {
        ACTIONS.iter().position(|&(_, listed, _)| listed == action).map_or(&[], |place| &self.0[place])
    }

    /// `contexts` has the most particular first.
    pub fn action_for(&self, event: KeyEvent, contexts: &[Context]) -> Option<Action> {
        let key = Key::from(event);
        if let Some(fixed) = key.fixed_action() {
            return Some(fixed);
        }
        let active = contexts
            .iter()
            .flat_map(|&context| BINDINGS.iter().filter(move |binding| binding.context == context));
        let action = active
            .flat_map(|binding| binding.actions)
            .find(|&&action| self.keys_of(action).contains(&key))?;
        let is_shifted =
            event.modifiers.contains(KeyModifiers::SHIFT) && !matches!(event.code, KeyCode::Char(_));
        Some(match *action {
            Action::Move(dx, dy, far) => Action::Move(dx, dy, far || is_shifted),
            action => action,
        })
    }

    /// An action's first key, as the screen writes it.
    pub fn key_for(&self, action: Action) -> String {
        self.keys_of(action).first().map(Key::to_string).unwrap_or_default()
    }

    /// A binding's keys, as the key bar and the help write them.
    pub fn shown(&self, binding: &Binding) -> String {
        let first = |&action: &Action| self.key_for(action);
        match Vec::from_iter(binding.actions.iter().map(first)).join(" ").as_str() {
            "← ↓ ↑ →" => "arrows".to_owned(),
            "1 2 3 4" => "1-4".to_owned(),
            pair @ ("← →" | "↑ ↓") => pair.replace(' ', ""),
            keys => keys.to_owned(),
        }
    }

    /// Puts the key in place of each `<action>` in a hint.
    pub fn fill(&self, hint: &str) -> String {
        let mut parts = hint.split('<');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |text, part| {
            let filled = part.split_once('>').and_then(|(name, rest)| {
                let keys = &self.0[Self::names().position(|known| known == name)?];
                Some(keys.first().map_or_else(|| format!("({name})"), Key::to_string) + rest)
            });
            text + &filled.unwrap_or_else(|| format!("<{part}"))
        })
    }

    /// The bindings worth a place on the key bar, leaving out any that a more particular one hides.
    pub fn on_bar(&self, contexts: &[Context]) -> Vec<&'static Binding> {
        let mut taken = std::collections::BTreeSet::from([String::new()]);
        let labelled = BINDINGS
            .iter()
            .filter(|binding| contexts.contains(&binding.context) && !binding.label.is_empty());
        labelled.filter(|binding| taken.insert(self.shown(binding))).collect()
    }
}
