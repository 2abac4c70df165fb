//! `docs/reference.md` is written from the declarations. `INSTA_UPDATE=always cargo test` writes it anew.

use std::fs;

use crate::base::text::tidy;
use crate::files::world_file::WorldKeys;
use crate::rules::Input;
use crate::rules::declare::{Absent, Declared, Form, KeyInfo, TableInfo, VariantInfo};
use crate::rules::source::Value;

const PAGE: &str = "docs/reference.md";
const HEADING: &str = "# Reference

Every key of a world file, with its type, its default and its meaning. [World files](worlds.md) and
[Rules](rules.md) explain how they go together. Times are in ticks, which are game minutes, and rates are
for each tick. Numbers with no stated bounds can be at most a million either way.

<!-- This page is made from the declarations in the source, so change those and not this. -->
";

#[derive(Default)]
struct Writer {
    /// Every table that has been linked to, in the order of their sections.
    tables: Vec<TableInfo>,
}

fn link(title: &str) -> String {
    format!("[{title}](#{})", title.to_lowercase().replace(' ', "-"))
}

fn bounded(what: &str, least: f64, most: f64) -> String {
    let largest = f64::from(Value::LARGEST);
    match (least <= -largest, most >= largest) {
        (true, true) => what.to_owned(),
        (false, true) => format!("{what}, from {least}"),
        _ => format!("{what}, {least} to {most}"),
    }
}

impl Writer {
    fn mention(&mut self, table: TableInfo) -> String {
        let title = link(table.title);
        if self.tables.iter().all(|listed| listed.title != table.title) {
            self.tables.push(table);
        }
        title
    }

    fn form(&mut self, form: &Form) -> String {
        match form {
            Form::Flag => "true or false".to_owned(),
            Form::Text | Form::Variant(_) => "text".to_owned(),
            Form::Number(least, most) => bounded("number", tidy(*least), tidy(*most)),
            Form::Whole(least, most) => bounded("whole number", *least as f64, *most as f64),
            Form::Word(words) if words.len() > 12 => "name".to_owned(),
            Form::Word(words) => Vec::from_iter(words.iter().map(|word| format!("`{word}`"))).join(", "),
            Form::Name(what, _) => (*what).to_owned(),
            Form::List(each, None) => format!("list of {}", self.form(each)),
            Form::List(each, Some(most)) => format!("list of up to {most} of {}", self.form(each)),
            Form::Pair(each, shown) => format!("`{shown}`, each a {}", self.form(each)),
            Form::ByName(key, each) if matches!(**key, Form::Text) => {
                format!("table: name = {}", self.form(each))
            }
            Form::ByName(key, each) => format!("table: {} = {}", self.form(key), self.form(each)),
            Form::Either(forms) => Vec::from_iter(forms.iter().map(|form| self.form(form))).join("; or "),
            Form::Table(table) => self.mention(table()),
            Form::Named(title, form) => {
                if self.tables.iter().all(|listed| listed.title != *title) {
                    self.mention_tables_in(&form());
                }
                link(title)
            }
        }
    }

    fn mention_tables_in(&mut self, form: &Form) {
        match form {
            Form::Table(table) => drop(self.mention(table())),
            Form::Either(forms) => forms.iter().for_each(|form| self.mention_tables_in(form)),
            _ => {}
        }
    }

    /// The cells for a key's name, type, default and meaning.
    fn cells(&mut self, key: &KeyInfo, may_be_required: bool) -> String {
        assert!(key.help.ends_with(['.', '"']), "`{}` needs a sentence of help", key.name);
        let default = match &key.absent {
            Absent::Refused if may_be_required => "required".to_owned(),
            Absent::Refused | Absent::Nothing => String::new(),
            Absent::Default(value) => format!("`{value}`"),
        };
        let alias = key.alias.map_or(String::new(), |alias| format!(" or `{alias}`"));
        let form = if key.brings.is_some() { "see below".to_owned() } else { self.form(&key.form) };
        format!("`{}`{alias} | {form} | {default} | {}", key.name, key.help)
    }

    /// Adds rows to the table of keys, and whatever must follow that table to `after`.
    fn rows(&mut self, table: &TableInfo, rows: &mut String, after: &mut String) {
        for key in &table.keys {
            if !key.name.is_empty() {
                *rows += &format!("| {} |\n", self.cells(key, true));
            }
            match key.brings.map(|brought| brought()) {
                None => {}
                Some(brought) if !key.name.is_empty() => *after += &self.tagged(key.name, &brought.variants),
                Some(brought) if !brought.variants.is_empty() => *after += &self.one_of(&brought),
                Some(brought) if brought.title.is_empty() => self.rows(&brought, rows, after),
                Some(brought) => {
                    *after += &format!("\nIt also has the keys under {}.\n", self.mention(brought))
                }
            }
        }
    }

    fn tagged(&mut self, tag: &str, variants: &[VariantInfo]) -> String {
        let mut text = format!("\n| `{tag}` | Key | Type | Default | Meaning |\n|---|---|---|---|---|\n");
        for variant in variants {
            text += &format!("| `{}` | | | | {} |\n", variant.names.join("`, `"), variant.help);
            variant.all_keys().iter().for_each(|key| text += &format!("| | {} |\n", self.cells(key, true)));
        }
        text
    }

    fn one_of(&mut self, table: &TableInfo) -> String {
        let mut text =
            format!("\n{}\n\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n", table.about);
        for variant in &table.variants {
            for (place, key) in variant.all_keys().iter().enumerate() {
                let with = if place == 0 { String::new() } else { format!("With `{}`: ", variant.names[0]) };
                text += &format!("| {with}{} |\n", self.cells(key, place > 0));
            }
        }
        text
    }

    fn inputs(&mut self, table: &TableInfo) -> String {
        let mut text = "\n| Input | Argument | Reads | Meaning |\n|---|---|---|---|\n".to_owned();
        for VariantInfo { names, help, keys, bounds } in &table.variants {
            let argument = keys.first().map(|key| self.form(&key.form)).unwrap_or_default();
            text += &format!(
                "| `{}` | {argument} | {} | {help} |\n",
                names[0],
                bounds.map(|it| it.to_string()).unwrap_or_default()
            );
        }
        text
    }

    fn page(mut self) -> String {
        self.mention(WorldKeys::info());
        let (mut page, mut written) = (HEADING.to_owned(), 0);
        while let Some(table) = self.tables.get(written).cloned() {
            let (mut rows, mut after) = (String::new(), String::new());
            self.rows(&table, &mut rows, &mut after);
            let heading = if rows.is_empty() {
                ""
            } else {
                "\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n"
            };
            page += &format!("\n## {}\n\n{}\n{heading}{rows}{after}", table.title, table.about);
            written += 1;
        }
        for table in Input::TABLES.map(|table| table()) {
            page += &format!("\n## {}\n\n{}\n{}", table.title, table.about, self.inputs(&table));
        }
        page
    }
}

#[test]
fn the_reference_says_what_the_declarations_do() {
    let page = Writer::default().page();
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(PAGE, &page).unwrap();
    }
    let is_current = fs::read_to_string(PAGE).unwrap().lines().eq(page.lines());
    assert!(is_current, "{PAGE} is out of date; run INSTA_UPDATE=always cargo test reference");
}
