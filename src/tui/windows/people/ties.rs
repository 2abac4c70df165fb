//! The picture of one person's ties: those that they are drawn to on the left, and the rest on the right.

use ratatui::text::{Line, Span};

use crate::inspect::lives::Tie;
use crate::rules::Hue;
use crate::tui::kit::shortened;
use crate::tui::theme::Theme;
use crate::view::{LivesPage, Profile, Token};

/// The cells between a name and the joint.
const STRAND: usize = 4;

/// At most `height` rows of ties, and a line that says how to read them.
pub fn picture(
    profile: &Profile,
    page: &LivesPage,
    width: usize,
    height: usize,
    theme: Theme,
) -> Vec<Line<'static>> {
    if page.ties.is_empty() {
        return Vec::new();
    }
    let shown = &page.ties[..page.ties.len().min(2 * height.max(1))];
    let mut sorted = Vec::from_iter(shown);
    sorted.sort_by(|(_, a), (_, b)| b.is_family.cmp(&a.is_family).then(b.opinion.total_cmp(&a.opinion)));
    let (left, right) = sorted.split_at(sorted.len().div_ceil(2));

    let hub = format!(" {} ", shortened(&profile.name, 12));
    let hub_width = Span::raw(&hub).width();
    let side = width.saturating_sub(hub_width + 4) / 2;
    let middle = (left.len() - 1) / 2;
    let rows = (0..left.len()).map(|row| {
        let mut spans = left.get(row).map(|it| branch(it, side, theme)).unwrap_or_default();
        let used = spans.iter().map(Span::width).sum();
        spans.insert(0, Span::raw(" ".repeat(side.saturating_sub(used))));
        let is_hub = row == middle;
        let spoke = if is_hub { "─" } else { " " };
        spans.push(Span::styled(format!("{}{spoke}", joint(row, left.len(), middle, true)), theme.faint()));
        spans.push(match is_hub {
            true => Span::styled(hub.clone(), theme.token(profile.token).bold()),
            false => Span::raw(" ".repeat(hub_width)),
        });
        if let Some(tie) = right.get(row) {
            spans.push(Span::styled(
                format!("{spoke}{}", joint(row, right.len(), middle, false)),
                theme.faint(),
            ));
            spans.extend(branch(tie, side, theme).into_iter().rev());
        }
        Line::from(spans)
    });
    let reputation =
        page.reputation.map_or(String::new(), |it| format!(" Reputation {:+}.", it.round() as i32));
    let key = shortened(
        &format!("The figures are {}'s opinion, and the one returned.{reputation}", profile.name),
        width,
    );
    rows.chain([Line::styled(key, theme.faint()).centered(), Line::default()]).collect()
}

/// From the outside in: the figures, the bond, the name, and a strand that is as heavy as the feeling.
fn branch((token, tie): &(Token, Tie), width: usize, theme: Theme) -> Vec<Span<'static>> {
    let hue = match tie.opinion {
        ..-5.0 => Hue::Red,
        _ if tie.is_family => Hue::Purple,
        5.0.. => Hue::Green,
        _ => Hue::Grey,
    };
    let stroke = if tie.opinion.abs() >= 40.0 { "━" } else { "─" };
    let sign = tie.sign.filter(|_| !theme.is_ascii).map_or(stroke.to_owned(), String::from);
    let returned = tie.returned.map_or("†".to_owned(), |it| format!("{:+}", it.round() as i32));
    let figures = format!(" {:+}/{returned} ", tie.opinion.round() as i32);
    let name = format!(" {} ", shortened(&tie.name, 12));
    let room = width.saturating_sub(STRAND + Span::raw(&name).width() + Span::raw(&figures).width());
    vec![
        Span::styled(figures, theme.faint()),
        Span::styled(shortened(tie.bonds.first().map_or("", String::as_str), room), theme.ink(hue)),
        Span::styled(name, theme.coloured(token.colour).bold()),
        Span::styled(stroke.to_owned(), theme.ink(hue)),
        Span::styled(sign, theme.ink(hue)),
        Span::styled(stroke.repeat(STRAND - 2), theme.ink(hue)),
    ]
}

/// The piece of a bracket that gathers `count` strands, and leads to the hub on the row `middle`.
fn joint(row: usize, count: usize, middle: usize, is_left: bool) -> char {
    let (goes_up, goes_down) = (row > 0, row + 1 < count);
    let [on_the_left, on_the_right] = match (goes_up, goes_down, row == middle) {
        (false, false, _) => ['─', '─'],
        (false, true, true) => ['┬', '┬'],
        (true, false, true) => ['┴', '┴'],
        (true, true, true) => ['┼', '┼'],
        (false, true, false) => ['╮', '╭'],
        (true, false, false) => ['╯', '╰'],
        (true, true, false) => ['┤', '├'],
    };
    if is_left { on_the_left } else { on_the_right }
}
