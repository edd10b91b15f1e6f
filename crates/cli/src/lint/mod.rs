//! `evalpad lint`: what is wrong with the scripts in files of any form, for a terminal or as JSON.

mod check;
mod files;
pub mod fix;
pub mod in_place;
mod report;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use api::Severity;
use import::{Cause, Form, Input};
use messages::t;

use crate::input_files::InputFile;
use crate::server_choice::ServerChoice;
use crate::source::Reading;
use crate::{Error, Status, threads};
use report::Report;

#[derive(clap::Args)]
pub struct LintOptions {
    #[arg(required = true, value_name = "PATH", help = t!("cli-help-files"))]
    paths: Vec<PathBuf>,
    #[arg(long, help = t!("cli-help-json"))]
    json: bool,
    #[arg(long, help = t!("cli-help-fix"))]
    fix: bool,
    #[command(flatten)]
    choice: ServerChoice,
    #[command(flatten)]
    reading: Reading,
}

pub fn lint(options: LintOptions) -> Result<Status, Error> {
    let prints_script = options.fix && options.paths.iter().any(|path| path == "-");
    let is_json = options.json;
    let linter = threads::spawn_engine(move || lint_files(&options))?;
    let report = linter.join().map_err(|_| Error::Crashed)?;
    let output: Box<dyn Write> = if prints_script { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    let mut output = BufWriter::new(output);
    if is_json { report.print_json(&mut output) } else { report.print(&mut output) }?;
    output.flush()?;
    Ok(if report.has_trouble {
        Status::Trouble
    } else if report.has_worse_than(Severity::Hint) {
        Status::Failed
    } else {
        Status::Passed
    })
}

fn lint_files(options: &LintOptions) -> Report {
    let mut report = Report::default();
    for file in files::under(&options.paths) {
        if let Err(error) = file.and_then(|file| lint_file(&file, options, &mut report)) {
            eprintln!("evalpad: {error}");
            report.has_trouble = true;
        }
    }
    report
}

fn lint_file(file: &InputFile, options: &LintOptions, report: &mut Report) -> Result<(), Error> {
    if options.fix && file.is_link() {
        return Err(Error::NotFixable { path: file.name.clone(), form: fix::OtherForm::LinkArgument });
    }
    let mut bytes = file.read()?;
    if !file.is_named && !files::may_have_script(&bytes) {
        return Ok(());
    }
    let Some(form) = form_of(file, &options.reading.input(&bytes, file.path()))? else { return Ok(()) };
    let mut refusal = None;
    if options.fix {
        match fix::fixable(form, &bytes) {
            Ok(script) => {
                let settled = fix::apply(file, script, options.choice.server.unwrap_or_default())?;
                report.add_fixed(&file.name, settled.applied);
                bytes = settled.text.into();
            }
            Err(form) => refusal = Some(Error::NotFixable { path: file.name.clone(), form }),
        }
    }
    let input = Input { form: Some(form), ..options.reading.input(&bytes, file.path()) };
    check::file(file, &input, options.choice.server, report)?;
    refusal.filter(|_| file.is_named).map_or(Ok(()), Err)
}

/// None if the file has no script, and is passed over.
fn form_of(file: &InputFile, input: &Input) -> Result<Option<Form>, Error> {
    let found = match input.scripts() {
        Ok(found) => found,
        Err(error) => {
            return match error.cause {
                Cause::Empty if file.path().is_some() => Ok(None),
                // A script may be too broken to look like one, and its syntax error is then the best that can be said.
                Cause::Empty | Cause::UnknownForm if !file.has_extension() => Ok(Some(Form::Lua)),
                Cause::ScriptTooLong => Err(Error::ScriptTooLong(file.name.clone())),
                // Most JSON is no pad.
                Cause::File(_) | Cause::Backup if !file.is_named => Ok(None),
                _ if !file.is_named && !files::surely_has_script(input.bytes) => Ok(None),
                _ => Err(Error::Import { path: file.name.clone(), cause: error.into() }),
            };
        }
    };
    let has_script = match found.form {
        // A tree has Lua files that have nothing to do with Redis.
        Form::Lua => file.is_named || files::is_for_redis(&input.text(Form::Lua)),
        Form::Program(_) => !found.scripts.is_empty() || !found.unreadable.is_empty(),
        _ => file.is_named || !found.scripts.is_empty(),
    };
    Ok(has_script.then_some(found.form))
}
