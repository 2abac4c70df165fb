//! What led to a death, and what would have prevented it.

use ratatui::style::Style;
use ratatui::text::Span;

use super::sheet::{Lead, Sheet};
use crate::experiments::Postmortem;
use crate::rules::Hue;
use crate::tui::kit::{hanging, paragraph};
use crate::tui::shared::Shared;

pub fn choices(width: usize, ui: &Shared) -> Sheet {
    let (mishaps, mut sheet) = (&ui.frame.status.inquiries.mishaps, Sheet::default());
    if mishaps.is_empty() {
        sheet.text(paragraph("No one has died, left or been taken.", width, ui.theme.faint()));
    }
    mishaps
        .iter()
        .for_each(|(mishap, title)| sheet.row(paragraph(title, width, Style::new()), Lead::Examine(*mishap)));
    sheet
}

pub fn sheet(found: &Postmortem, width: usize, ui: &Shared) -> Sheet {
    let (theme, mut sheet) = (ui.theme, Sheet::default());
    sheet.text(paragraph(&found.gist, width, Style::new().bold()));
    if !found.verdict.is_empty() {
        let heading = match found.only_delays {
            true => "What would have put it off".to_owned(),
            false => format!("What would have saved {}", found.npc.as_deref().unwrap_or("the colony")),
        };
        sheet.heading(&heading, width, theme);
        if found.remedies.is_empty() {
            sheet.row(paragraph(&found.verdict, width, Style::new().bold()), Lead::Nowhere);
        }
    }
    for remedy in &found.remedies {
        let lines =
            hanging(Span::styled("► ", theme.ink(Hue::Green)), &remedy.text, width, theme.ink(Hue::Green));
        sheet.row(lines, Lead::Remedy(remedy.tick, remedy.course.clone()));
    }
    sheet.text(paragraph(&found.outlook, width, theme.ink(Hue::Yellow)));
    sheet.heading("What happened", width, theme);
    for link in &found.chain {
        let when =
            Span::styled(format!("Day {:<3} {}  ", link.tick.day(), link.tick.time_of_day()), theme.faint());
        sheet.row(hanging(when, &link.text, width, Style::new()), Lead::Moment(link.clone()));
    }
    if ui.frame.status.inquiries.mishaps.len() > 1 {
        sheet.heading("Others", width, theme);
        sheet.row(paragraph("Look into another death", width, Style::new()), Lead::OtherMishaps);
    }
    sheet
}
