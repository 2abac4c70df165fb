//! A letter for each row of a menu, taken from its name where that can be done.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::tui::keys::{Context, Keymap};

/// No letter is given that means something else in these `contexts`, so they follow the player's own keys.
pub fn hotkeys(names: &[String], keys: &Keymap, contexts: &[Context]) -> Vec<Option<char>> {
    let letters = ('a'..='z').chain('A'..='Z');
    let mut free =
        Vec::from_iter(letters.filter(|&it| keys.action_for(KeyCode::Char(it).into(), contexts).is_none()));
    let mut given = vec![None; names.len()];
    // Every name has a try at its initial before any takes a later letter.
    let wishes: [fn(&str) -> String; 5] = [
        |name| name.chars().take(1).flat_map(char::to_lowercase).collect(),
        |name| name.chars().take(1).flat_map(char::to_uppercase).collect(),
        str::to_lowercase,
        str::to_uppercase,
        |_| ('a'..='z').chain('A'..='Z').collect(),
    ];
    for wish in wishes {
        for (name, hotkey) in names.iter().zip(&mut given).filter(|(_, hotkey)| hotkey.is_none()) {
            *hotkey = wish(name).chars().find(|letter| free.contains(letter));
            free.retain(|letter| Some(*letter) != *hotkey);
        }
    }
    given
}

/// The row whose letter a key is.
pub fn pressed(hotkeys: &[Option<char>], key: KeyEvent) -> Option<usize> {
    let letter = key.code.as_char().filter(|_| (key.modifiers - KeyModifiers::SHIFT).is_empty())?;
    hotkeys.iter().position(|&hotkey| hotkey == Some(letter))
}
