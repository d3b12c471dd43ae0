//! `turnpost languages`: says what a folder of languages gets wrong and lacks. It needs no configuration.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, anyhow, bail};

use super::print::say;
use crate::{
    config::read_languages,
    domain::translation,
    text::{
        Language, Languages,
        audit::{Finding, Severity},
    },
};

#[derive(clap::Args)]
pub struct Args {
    /// A folder with a folder for each language, as `templates` in the configuration names [default: list those built in]
    folder: Option<PathBuf>,
    /// Look at this language alone
    #[arg(long, value_name = "CODE", requires = "folder")]
    only: Option<String>,
}

pub fn run(Args { folder, only }: Args) -> Result<ExitCode> {
    let Some(folder) = folder else {
        Languages::built_in().all().for_each(|language| say(format!("{}  {}", language.code(), language.name())));
        return Ok(ExitCode::SUCCESS);
    };
    let languages = read_languages(&folder).map_err(|mistake| anyhow!(mistake))?;
    let is_wanted = |language: &Language| only.as_ref().is_none_or(|code| code.eq_ignore_ascii_case(language.code()));
    let wanted: Vec<_> = languages.all().filter(|language| language.has_own_files()).filter(is_wanted).collect();
    if wanted.is_empty() {
        bail!("{} has no folder {}", folder.display(), only.as_deref().unwrap_or("of a language, such as de"));
    }
    let mut is_whole = true;
    for language in wanted {
        let findings = translation::findings(language);
        for finding in &findings {
            let label = match finding.severity {
                Severity::Fault => "FAULT ",
                Severity::Unused => "unused",
                Severity::Gap => "gap   ",
            };
            say(format!("{label}  {finding}"));
        }
        let verdict = if findings.is_empty() { "is whole".into() } else { format!("has {} to mend", findings.len()) };
        say(format!("{} ({}) {verdict}.", language.code(), language.name()));
        is_whole &= findings.is_empty();
    }
    Ok(if is_whole { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// What is wrong with the operator's files. A gap is not: English stands in.
pub fn mistakes(languages: Languages) -> Vec<Finding> {
    let findings = languages.all().filter(|language| language.has_own_files()).flat_map(translation::findings);
    findings.filter(|finding| finding.severity != Severity::Gap).collect()
}

/// Before any mail is worded from them.
pub fn require_sound(languages: Languages) -> Result<()> {
    for finding in mistakes(languages) {
        if finding.severity == Severity::Fault {
            bail!("in the folder of templates, {finding}\n`turnpost languages FOLDER` lists all that is wrong there");
        }
        tracing::warn!("in the folder of templates, {finding}");
    }
    Ok(())
}
