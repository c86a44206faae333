//! `xc add`

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::Value;
use xc_device::Error;

use crate::project::packages::{Package, canonical_name, files_of};
use crate::project::{self, Project};
use crate::{console, progress};

const EXAMPLES: &str = "\
Examples:
  xc add adafruit-circuitpython-bme280
  xc add adafruit-circuitpython-ssd1306==2.12.20
  xc add                                          Put the recorded versions back in lib/";

/// They imitate a board on a desktop, drive a desktop's own pins and ports, or are in xc's library already.
const FOR_THE_DESKTOP: [&str; 17] = [
    "adafruit-blinka",
    "adafruit-circuitpython-busdevice",
    "adafruit-circuitpython-pixelbuf",
    "adafruit-circuitpython-typing",
    "adafruit-platformdetect",
    "adafruit-pureio",
    "circuitpython-stubs",
    "jetson-gpio",
    "numpy",
    "pillow",
    "pyftdi",
    "pyserial",
    "rpi",
    "setuptools",
    "spidev",
    "sysv-ipc",
    "typing-extensions",
];

/// Put drivers from PyPI in the project's lib/, with those that they need, and record their versions
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// As pip takes them
    #[arg(value_name = "PACKAGE")]
    packages: Vec<String>,
}

pub fn run(Arguments { packages: mut wanted }: Arguments) -> Result<ExitCode> {
    let project = Project::around(Path::new(""))?.with_context(|| {
        format!("there is no project here; make one with `xc new`, or put [tool.xc] in a {}", project::FILE)
    })?;
    project.check()?;
    let mut recorded = project.packages()?;
    if wanted.is_empty() {
        wanted = pins(&recorded);
        ensure!(!wanted.is_empty(), "name a package to add; {} records none", project.file().display());
    }
    for requirement in &wanted {
        let name = name_in(requirement);
        ensure!(
            !is_for_the_desktop(&name),
            "{name} is for a desktop, or xc has its own, so a project does not need it"
        );
        recorded.remove(&name);
    }
    let scratch = tempfile::tempdir().map_err(Error::Scratch)?;
    let mut found: Vec<Package> = Vec::new();
    for depth in 0.. {
        if wanted.is_empty() {
            break;
        }
        let folder = scratch.path().join(depth.to_string());
        let fetched =
            progress::during(format!("Fetching {}", wanted.join(", ")), || fetch(&wanted, &recorded, &folder))?;
        wanted.clear();
        for (package, needs) in fetched {
            if is_compiled(&package)? {
                let name = &package.name;
                ensure!(depth > 0, "{name} holds code that is compiled for a desktop, and xc needs Python source");
                console::say(format_args!("Left out {name}, which is compiled for a desktop"));
            } else if found.iter().all(|earlier| earlier.name != package.name) {
                wanted.extend(needs.into_iter().filter(|need| !is_for_the_desktop(&name_in(need))));
                recorded.insert(package.name.clone(), package.version.clone());
                found.push(package);
            }
        }
    }
    project.install(&found)?;
    found.iter().for_each(|package| console::say(format_args!("Added {} {}", package.name, package.version)));
    Ok(ExitCode::SUCCESS)
}

/// Gives each package with its requirements. pip passes over one whose marker does not hold, and keeps to `recorded`.
fn fetch(wanted: &[String], recorded: &BTreeMap<String, String>, folder: &Path) -> Result<Vec<(Package, Vec<String>)>> {
    let (report, constraints) = (folder.with_extension("json"), folder.with_extension("txt"));
    fs::write(&constraints, pins(recorded).join("\n")).map_err(Error::Scratch)?;
    let mut pip = Command::new("python3");
    pip.args(["-m", "pip", "install", "--no-deps", "--no-compile", "--no-input", "--disable-pip-version-check"]);
    pip.arg("--target").arg(folder).arg("--report").arg(&report).arg("--constraint").arg(&constraints);
    let output = pip.arg("--").args(wanted).output().context("cannot start python3, whose pip `xc add` uses")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "pip could not fetch {}, so nothing has changed:\n{}",
        wanted.join(", "),
        complaint.trim()
    );
    let report: Value = serde_json::from_slice(&fs::read(report).context("pip wrote no report")?)?;
    let described = report["install"].as_array().into_iter().flatten().map(|entry| {
        let (metadata, text) = (&entry["metadata"], |value: &Value| value.as_str().unwrap_or_default().to_owned());
        let needs = metadata["requires_dist"].as_array().into_iter().flatten().map(text).collect();
        let (name, version) = (canonical_name(&text(&metadata["name"])), text(&metadata["version"]));
        (Package { name, version, folder: folder.to_owned() }, needs)
    });
    Ok(described.collect())
}

fn pins(recorded: &BTreeMap<String, String>) -> Vec<String> {
    recorded.iter().map(|(name, version)| format!("{name}=={version}")).collect()
}

fn name_in(requirement: &str) -> String {
    let is_after = |letter: char| !letter.is_ascii_alphanumeric() && !"-_.".contains(letter);
    canonical_name(requirement.trim_start().split(is_after).next().unwrap_or_default())
}

/// `rpi` also stands for `rpi-gpio` and the rest of its family.
fn is_for_the_desktop(name: &str) -> bool {
    let is_kin = |family| name.strip_prefix(family).is_some_and(|rest: &str| rest.is_empty() || rest.starts_with('-'));
    FOR_THE_DESKTOP.into_iter().any(is_kin)
}

fn is_compiled(package: &Package) -> Result<bool> {
    let files = files_of(&package.name, &package.folder)?;
    Ok(files.keys().filter_map(|file| file.extension()).any(|extension| extension == "so" || extension == "pyd"))
}
