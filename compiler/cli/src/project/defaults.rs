//! Turns a project's settings into the defaults of a command's flags.

use std::env;
use std::error::Error as _;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches};
use toml_edit::{Item, Value};
use xc_targets::Target;

use super::Project;
use crate::CommandLine;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Word,
    Switch,
    /// From the project's folder.
    Path,
    Paths,
    /// A name, or a path.
    Target,
}

/// Each key, with the flag whose default it is.
const KEYS: [(&str, &str, Kind); 14] = [
    ("main", "file", Kind::Path),
    ("target", "target", Kind::Target),
    ("test-target", "target", Kind::Target),
    ("chip", "chip", Kind::Word),
    ("optimisation", "level", Kind::Word),
    ("float", "float", Kind::Word),
    ("heap", "heap", Kind::Word),
    ("paths", "path", Kind::Paths),
    ("link", "link", Kind::Paths),
    ("micropython", "micropython", Kind::Switch),
    ("exact-ints", "exact_ints", Kind::Switch),
    ("probe", "probe", Kind::Word),
    ("port", "port", Kind::Word),
    ("wiring", "wiring", Kind::Path),
];

const COMMANDS: [&str; 9] = ["build", "run", "check", "test", "flash", "monitor", "size", "debug", "analyse"];
/// What a project says of one board, and so not of another that a flag names.
const OF_THE_BOARD: [&str; 5] = ["target", "chip", "probe", "port", "wiring"];
const CHOOSE_A_DEVICE: [&str; 8] = ["probe", "port", "drive", "emulator", "wiring", "trace", "profile", "serial"];

type Defaults = Vec<(&'static str, Vec<OsString>)>;

/// Exits as clap does at a mistake in the command line itself.
pub fn parse_in_project() -> Result<CommandLine> {
    let mut command = CommandLine::command();
    let mut words: Vec<_> = env::args_os().collect();
    let dashes = words.iter().position(|word| word == "--");
    let early = command
        .clone()
        .ignore_errors(true)
        .try_get_matches_from(&words[..dashes.unwrap_or(words.len())])
        .unwrap_or_default();
    if let Some((name, given)) = early.subcommand().filter(|(name, _)| COMMANDS.contains(name))
        && let Some(project) = Project::around(&subject(given))?
    {
        let defaults = project.defaults(name, given)?;
        // In `xc run -- --count 3`, nothing after the dashes is the file.
        if let Some(dashes) = dashes.filter(|_| name == "run" && !given.contains_id("file")) {
            words.insert(dashes, project.main().into());
        }
        command = command.mut_subcommand(name, |command| command.mut_args(|flag| with_default(flag, &defaults)));
    }
    Ok(CommandLine::from_arg_matches(&command.get_matches_from(words))?)
}

fn subject(given: &ArgMatches) -> PathBuf {
    let path = |id| given.try_get_many::<PathBuf>(id).ok().flatten()?.next().cloned();
    path("file").or_else(|| path("paths")).unwrap_or_default()
}

fn with_default(flag: Arg, defaults: &Defaults) -> Arg {
    match defaults.iter().rfind(|(id, _)| flag.get_id() == id) {
        Some((_, values)) => flag.required(false).default_values(values),
        None => flag,
    }
}

impl Project {
    fn defaults(&self, command: &str, given: &ArgMatches) -> Result<Defaults> {
        let folder = |path: PathBuf| vec![if path == PathBuf::new() { ".".into() } else { path.into() }];
        let mut defaults = vec![("file", vec![self.main().into()]), ("paths", folder(self.folder.clone()))];
        defaults.push(("home", folder(self.home())));
        let mut settings = self.checked_settings()?;
        let for_tests = settings.iter().position(|(key, ..)| *key == "test-target").map(|index| settings.remove(index));
        defaults.extend(settings.into_iter().map(|(_, id, values)| (id, values)));

        let is_given =
            |id: &str| given.try_contains_id(id).is_ok() && given.value_source(id) == Some(ValueSource::CommandLine);
        let differs = |id: &str| {
            let own = defaults.iter().find(|(other, _)| *other == id).map(|(_, values)| values[0].as_os_str());
            is_given(id) && given.get_raw(id).and_then(|mut values| values.next()) != own
        };
        let (names_board, names_device) =
            (differs("target") || differs("chip"), CHOOSE_A_DEVICE.into_iter().any(is_given));
        let for_tests =
            for_tests.filter(|_| command == "test" && !names_device && !is_given("target") && !is_given("chip"));
        defaults.retain(|&(id, _)| match id {
            _ if OF_THE_BOARD.contains(&id) && (names_board || for_tests.is_some()) => false,
            "probe" | "port" => !names_device,
            "wiring" => !is_given("emulator") && !is_given("profile"),
            "level" => command != "debug",
            _ => true,
        });
        defaults.extend(for_tests.map(|(_, id, values)| (id, values)));
        Ok(defaults)
    }

    pub fn check(&self) -> Result<()> {
        self.checked_settings().map(drop)
    }

    fn checked_settings(&self) -> Result<Vec<(&'static str, &'static str, Vec<OsString>)>> {
        let table = self.settings().expect("a project has settings");
        let mut settings = Vec::new();
        for (name, item) in table.iter().filter(|&(name, _)| name != super::packages::KEY) {
            let span = table.key(name).and_then(|key| key.span());
            let Some(&(key, id, kind)) = KEYS.iter().find(|(key, ..)| *key == name) else {
                return Err(self.mistake(span, &unknown_key(name)));
            };
            let values =
                self.values(item, id, kind).map_err(|error| self.mistake(span, &format!("`{key}`: {error:#}")))?;
            settings.extend((!values.is_empty()).then_some((key, id, values)));
        }
        Ok(settings)
    }

    fn values(&self, item: &Item, id: &str, kind: Kind) -> Result<Vec<OsString>> {
        let inside = |path: &str| self.folder.join(path).into_os_string();
        let values = match (kind, item.as_value()) {
            (Kind::Switch, Some(Value::Boolean(flag))) => vec![flag.value().to_string().into()],
            (Kind::Switch, _) => return Err(anyhow!("expected true or false")),
            (Kind::Word, Some(Value::Integer(number))) => vec![number.value().to_string().into()],
            (Kind::Paths, Some(Value::Array(paths))) if paths.iter().all(Value::is_str) => {
                paths.iter().filter_map(Value::as_str).map(inside).collect()
            }
            (Kind::Paths, _) => return Err(anyhow!("expected a list of paths, like [\"drivers\"]")),
            (_, Some(Value::String(text))) => {
                let text = text.value();
                let is_path = kind == Kind::Path || (kind == Kind::Target && Target::is_path(text));
                vec![if is_path { inside(text) } else { text.into() }]
            }
            _ => return Err(anyhow!("expected a text in quotes")),
        };
        values.iter().try_for_each(|value| match kind {
            Kind::Target => Ok(Target::load(&value.to_string_lossy()).map(drop)?),
            _ => check_as_flag(id, value),
        })?;
        Ok(values)
    }
}

fn unknown_key(name: &str) -> String {
    let keys = || KEYS.iter().map(|&(key, ..)| key).chain([super::packages::KEY]);
    match xc_driver::nearest_name(name.into(), keys().map(Into::into)) {
        Some(meant) => format!("[tool.xc] has no key `{name}`; did you mean `{meant}`?"),
        None => format!("[tool.xc] has no key `{name}`; its keys are {}", Vec::from_iter(keys()).join(", ")),
    }
}

/// clap would take a wrong default for a fault of xc's.
fn check_as_flag(id: &str, value: &OsString) -> Result<()> {
    let command = CommandLine::command();
    let mut flags = command.find_subcommand("run").into_iter().flat_map(Command::get_arguments);
    let flag = flags.find(|flag| flag.get_id() == id).expect("`xc run` has each setting's flag");
    let alone = Command::new("xc").arg(Arg::new("value").value_parser(flag.get_value_parser().clone()));
    alone.try_get_matches_from(["xc".into(), "--".into(), value.clone()]).map(drop).map_err(|error| {
        let choices: Vec<_> = flag.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect();
        let cause = match error.source() {
            Some(cause) => cause.to_string(),
            None if choices.is_empty() => "it is empty".to_owned(),
            None => format!("expected one of {}", choices.join(", ")),
        };
        anyhow!("cannot use '{}': {cause}", value.display())
    })
}
