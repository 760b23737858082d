//! The table of codes, for `explain` and the manual.

use std::io::{self, Write};

use super::listing::write_columns;
use crate::record::diagnostic::Code;

fn severity(code: Code) -> String {
    let is_raised = code.departs_from_standard() && code.severity() < crate::record::diagnostic::Severity::Error;
    format!("{}{}", code.severity().name(), if is_raised { "; an error with --strict" } else { "" })
}

pub fn write_one(code: Code, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{code} ({}; remedy: {})\n\n{}\n\n{}",
        severity(code),
        code.remedy().name(),
        code.summary(),
        code.help()
    )
}

pub fn write_list(out: &mut impl Write) -> io::Result<()> {
    let row = |code: &Code| [code.name(), code.severity().name(), code.summary()].map(str::to_owned).to_vec();
    write_columns(&Code::ALL.iter().map(row).collect::<Vec<_>>(), 3, "", out)
}

pub fn write_markdown(out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "# Finding codes\n\n`sgfkit explain --markdown` writes this page. An asterisk marks a departure from FF[4], which"
    )?;
    writeln!(
        out,
        "`--strict` makes an error.\n\n| Code | Severity | [Remedy](cleaning.md#what-to-do-first) | Meaning |\n|---|---|---|---|"
    )?;
    for code in Code::ALL {
        let mark = if code.departs_from_standard() { "*" } else { "" };
        writeln!(
            out,
            "| `{code}` | {}{mark} | {} | {} {} |",
            code.severity().name(),
            code.remedy().name(),
            code.summary(),
            code.help()
        )?;
    }
    Ok(())
}
