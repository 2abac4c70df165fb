//! What the program prints for other programs to keep: a schema, completions and a man page.

use std::io::Write;

use clap::CommandFactory;
use clap_mangen::Man;

use super::CommandLine;
use crate::files;

/// Print a JSON Schema of world files, for editors
#[derive(clap::Args)]
pub struct Schema;

impl Schema {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let base = files::from_text("base", files::STARTER, None)?.sim;
        Ok(writeln!(out, "{:#}", files::schema(&base.world().rules))?)
    }
}

/// Print completions for a shell
#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        // The generator panics if it cannot write, so it is not given a pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut CommandLine::command(), "hearthmind", &mut script);
        Ok(out.write_all(&script)?)
    }
}

/// Print the man page
#[derive(clap::Args)]
pub struct ManPage;

const ENDING: &str = r#".SH "EXIT STATUS"
0 when done, 1 for a bad file or a failed check, and 2 for bad usage.
.SH ENVIRONMENT
.TP
\fBNO_COLOR\fR
If it is not empty, the game uses no colour, unless \fB\-\-theme\fR is given.
.TP
\fBCOLORTERM\fR, \fBTERM\fR
The game uses 256 colours if either offers them, and otherwise 16.
.SH FILES
.TP
\fI~/.config/hearthmind/config.toml\fR
The theme, the mouse, autosaves and keys.
.TP
\fI~/.local/share/hearthmind/saves\fR
Saves.
"#;

impl ManPage {
    /// One page with every command on it, so that there is one file to install.
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let mut command = CommandLine::command().disable_help_subcommand(true);
        command.build();
        let page = Man::new(command.clone());
        for section in [
            Man::render_title,
            Man::render_name_section,
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
        ] {
            section(&page, out)?;
        }
        writeln!(out, ".SH COMMANDS")?;
        for subcommand in command.get_subcommands() {
            let (page, mut text) = (Man::new(subcommand.clone()), Vec::new());
            for section in
                [Man::render_synopsis_section, Man::render_description_section, Man::render_options_section]
            {
                section(&page, &mut text)?;
            }
            writeln!(out, ".SS {}", subcommand.get_name())?;
            for line in String::from_utf8(text)?.lines() {
                writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
            }
        }
        Ok(out.write_all(ENDING.as_bytes())?)
    }
}
