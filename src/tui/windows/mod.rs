//! What opens over the dashboard. Each window is a [`Component`](super::component::Component) in a file of its
//! own. Most are a [`Menu`] of choices or a [`Page`] to read.

mod almanac;
mod annals;
mod ask;
mod blunders;
mod build;
mod details;
mod ending;
mod filter;
mod help;
mod here;
mod inspector;
mod jobs;
mod legend;
mod log;
mod marks;
mod menu;
mod naming;
mod overlays;
mod overview;
mod page;
mod people;
mod preferences;
mod questions;
mod saves;
mod search;
mod sheet;
mod stores;
mod trade;
mod who;

pub use details::report_lines;
pub use inspector::Inspector;
use menu::Menu;
use page::Page;

use super::component::Component;
use super::intent::Intent;
use super::keys::Action;
use super::shared::Shared;

/// The window that an action opens, if it opens one.
pub fn for_action(action: Action, ui: &Shared) -> Option<Box<dyn Component>> {
    Some(match action {
        Action::Build => Box::new(Menu::new(build::Build::default(), ui)),
        Action::Mark => Box::new(Menu::new(marks::Marks, ui)),
        Action::Filter => Box::new(Menu::new(filter::Filter(ui.cursor), ui)),
        Action::Layers => Box::new(Menu::new(overlays::Overlays, ui)),
        Action::Blunders => Box::new(Menu::new(blunders::Blunders, ui)),
        Action::Open => Box::new(Menu::new(saves::Saves::default(), ui)),
        Action::Settings => Box::new(Menu::new(preferences::Preferences, ui)),
        Action::Stock => Box::new(stores::Stores::new(None, ui)),
        Action::Jobs => Box::new(jobs::Jobs::new(ui)),
        Action::Save => Box::new(naming::Naming::new(ui)),
        Action::Search => Box::new(search::Search::default()),
        Action::Overview => Box::new(overview::WholeLand::new(ui)),
        Action::Questions => Box::new(questions::Questions::new(false, ui)?),
        Action::Trade if !ui.frame.markets.is_empty() => Box::new(trade::Trade::default()),
        Action::People => Box::new(people::People::default()),
        Action::Almanac => Box::new(almanac::Almanac::new(None, ui)),
        Action::Ask => Box::new(ask::Ask::new(ui)),
        Action::Help => Box::new(Page::new(help::Help)),
        Action::Look => Box::new(Page::new(legend::Legend)),
        Action::News => Box::new(Page::new(log::Log)),
        Action::StoryPage => Box::new(Page::new(annals::Annals)),
        Action::Profile if ui.selected.is_some() => Box::new(Page::new(sheet::CharacterSheet)),
        _ => return None,
    })
}

/// The same for an intent.
pub fn for_intent(intent: &Intent, ui: &Shared) -> Option<Box<dyn Component>> {
    Some(match intent.clone() {
        Intent::Who(question, work) => Box::new(Menu::new(who::Who { question, work }, ui)),
        Intent::Trail(deed, believer) => Box::new(people::People::following(deed, believer)),
        Intent::Read(topic) => Box::new(almanac::Almanac::new(Some(topic), ui)),
        Intent::Here => Box::new(Menu::new(here::Here(ui.cursor), ui)),
        Intent::Stores(goods) => Box::new(stores::Stores::new(Some(goods), ui)),
        Intent::Details => Box::new(Page::new(details::Details(ui.frame.status.notice.clone()))),
        Intent::Question => Box::new(questions::Questions::new(true, ui)?),
        Intent::Ending => Box::new(Page::new(ending::Ending)),
        _ => return None,
    })
}
