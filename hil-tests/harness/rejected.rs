//! Programs with mistakes, each on a line that ends in `# error: WORD`.

use std::fs;
use std::path::Path;

use expect_test::expect_file;
use libtest_mimic::Failed;
use serde_json::Value;

use crate::xc;

const MARKER: &str = "# error: ";

pub fn check(program: &Path) -> Result<(), Failed> {
    let output = xc("check", program).arg("--deny-warnings").output()?;
    let shown = String::from_utf8(output.stderr)?;
    if output.status.code() != Some(2) {
        return Err(format!("{}\n{shown}", output.status).into());
    }
    // The text quotes the marked line, word and all, so look for the word in the messages alone.
    let reports: Vec<Value> = serde_json::from_slice(&xc("check", program).arg("--format=json").output()?.stdout)?;
    let source = fs::read_to_string(program)?;
    let marks: Vec<(u64, &str)> =
        (1..).zip(source.lines()).filter_map(|(line, text)| Some((line, text.split_once(MARKER)?.1))).collect();
    if marks.is_empty() {
        return Err(format!("no line is marked with `{MARKER}WORD`").into());
    }
    for (line, word) in marks {
        let says_word = |report: &Value| report["message"].as_str().is_some_and(|message| message.contains(word));
        if !reports.iter().any(|report| report["line"] == line && says_word(report)) {
            return Err(format!("no message for line {line} contains `{word}`\n{shown}").into());
        }
    }
    expect_file![program.with_extension("stderr")].assert_eq(&shown);
    Ok(())
}
