//! Turns a chip's SVD file into a Python module of its registers, over the library's `machine.registers`.

mod names;

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use svd_parser::svd::{Access, Field, ModifiedWriteValues, Peripheral, Register, RegisterCluster};
use svd_parser::{Config, ValidateLevel};

use names::{Names, docstring};

/// How every such module starts.
pub const FIRST_LINE: &str = "# Written by `xc svd`. Make it again instead of editing it.\n";

const IMPORTS: &str = "from machine.registers import Block, Register8, Register16, Register32, view";

/// With no names in `only`, the module has every peripheral.
pub fn module(svd: &str, only: &[String]) -> Result<String> {
    // Makers' files break the schema in many harmless ways.
    let config = Config::default().validate_level(ValidateLevel::Disabled).expand(true).expand_properties(true);
    let parse = || svd_parser::parse_with_config(svd.trim_start_matches('\u{feff}'), &config);
    let device = parse().map_err(|error| anyhow!("it is not an SVD file that xc can read: {error:#}"))?;
    if let Some(unknown) = only.iter().find(|&name| device.peripherals.iter().all(|it| it.name != *name)) {
        let known: Vec<_> = device.peripherals.iter().map(|peripheral| peripheral.name.as_str()).collect();
        bail!("it has no peripheral named '{unknown}', only {}", known.join(", "));
    }
    let peripherals: Vec<_> =
        device.peripherals.iter().filter(|it| only.is_empty() || only.contains(&it.name)).collect();

    let mut module = Module::default();
    let mut constants = String::new();
    for peripheral in &peripherals {
        let class = module.peripheral(peripheral).with_context(|| format!("in the peripheral {}", peripheral.name))?;
        writeln!(constants, "{} = {class}({:#010x})", module.names.unique(&peripheral.name), peripheral.base_address)?;
    }
    let interrupts: BTreeSet<_> =
        peripherals.iter().flat_map(|it| &it.interrupt).map(|it| (it.value, &it.name)).collect();
    for (number, name) in interrupts {
        writeln!(constants, "{} = {number}", module.names.unique(&format!("IRQ_{name}")))?;
    }
    let summary = docstring(&format!("The registers of the {}.", device.name));
    Ok(format!("{FIRST_LINE}{summary}\n\n{IMPORTS}\n{}\n\n{constants}", module.classes))
}

#[derive(Default)]
struct Module {
    names: Names,
    classes: String,
    /// By their bases and bodies. Registers that are alike share a class, so a function can take any of them.
    known: HashMap<(&'static str, String), String>,
}

impl Module {
    fn peripheral(&mut self, peripheral: &Peripheral) -> Result<String> {
        ensure!(peripheral.base_address < 1 << 32, "its address has more than 32 bits");
        self.block(&peripheral.name, peripheral.registers.as_deref().unwrap_or_default())
    }

    fn block(&mut self, path: &str, members: &[RegisterCluster]) -> Result<String> {
        let (mut body, mut names) = (String::new(), Names::default());
        for member in members {
            let (name, offset, description, class) = match member {
                RegisterCluster::Cluster(it) => (
                    &it.name,
                    it.address_offset,
                    &it.description,
                    self.block(&format!("{path}_{}", it.name), &it.children)?,
                ),
                // No one access reaches a wider register.
                RegisterCluster::Register(it) if it.properties.size > Some(32) => continue,
                RegisterCluster::Register(it) => {
                    (&it.name, it.address_offset, &it.description, self.register(path, it)?)
                }
            };
            let name = names.unique(name);
            getter(&mut body, &name, &class, description, &format!("{class}(self.address + {offset:#x})"))?;
        }
        self.class(path, "Block", body)
    }

    fn register(&mut self, path: &str, register: &Register) -> Result<String> {
        let (base, size) = match register.properties.size.unwrap_or(32) {
            8 => ("Register8", 8),
            16 => ("Register16", 16),
            _ => ("Register32", 32),
        };
        // Some files give a size in which their own fields do not fit.
        let is_too_narrow = register.fields().any(|field| field.bit_offset().saturating_add(field.bit_width()) > size);
        let base = if is_too_narrow { "Register32" } else { base };
        let fits = |field: &&Field| field.bit_width() > 0 && field.bit_offset().saturating_add(field.bit_width()) <= 32;
        let fields: Vec<_> = register.fields().filter(fits).collect();
        let access = |field: &Field| field.access.or(register.properties.access).unwrap_or(Access::ReadWrite);
        let acts_on_one = |field: &Field| {
            use ModifiedWriteValues::{OneToClear, OneToSet, OneToToggle};
            matches!(
                field.modified_write_values.or(register.modified_write_values),
                Some(OneToClear | OneToSet | OneToToggle)
            )
        };
        let acting = fields.iter().filter(|field| acts_on_one(field)).fold(0, |mask, field| mask | field.bitmask());
        let is_readable = fields.iter().any(|field| access(field).can_read());

        let (mut body, mut names) = (String::new(), Names::default());
        for field in fields {
            let (name, place) = (names.unique(&field.name), format!("{}, {}", field.bit_offset(), field.bit_width()));
            getter(&mut body, &name, "int", &field.description, &format!("self.read_field({place})"))?;
            let store = match acting {
                _ if !access(field).can_write() => continue,
                _ if !is_readable => format!("write_field({place}, bits)"),
                0 => format!("replace_field({place}, bits)"),
                _ => format!("replace_field({place}, bits, {acting:#x})"),
            };
            write!(body, "\n    @{name}.setter\n    def {name}(self, bits: int) -> None:\n        self.{store}\n")?;
        }
        self.class(&format!("{path}_{}", register.name), base, body)
    }

    fn class(&mut self, path: &str, base: &'static str, body: String) -> Result<String> {
        if body.is_empty() {
            return Ok(base.to_owned());
        }
        let key = (base, body);
        if let Some(name) = self.known.get(&key) {
            return Ok(name.clone());
        }
        let name = self.names.unique(&format!("{path}_Type"));
        write!(self.classes, "\n\n@view(distinct=True)\nclass {name}({base}):{}", key.1)?;
        self.known.insert(key, name.clone());
        Ok(name)
    }
}

fn getter(body: &mut String, name: &str, ty: &str, description: &Option<String>, value: &str) -> Result<()> {
    write!(body, "\n    @property\n    def {name}(self) -> {ty}:\n")?;
    if let Some(description) = description {
        writeln!(body, "        {}", docstring(description))?;
    }
    Ok(writeln!(body, "        return {value}")?)
}
