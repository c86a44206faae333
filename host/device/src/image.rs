//! A linked program: its bytes, its symbols, and the source lines of its code.

use std::cell::OnceCell;

use addr2line::Context;
use addr2line::gimli::{Dwarf, EndianSlice, LittleEndian};
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use xc_targets::Architecture;

use crate::protocol::Mailbox;
use crate::{Error, Result};

pub(crate) type Reader<'a> = EndianSlice<'a, LittleEndian>;

/// Starts the file name of every frame in xc's own library.
const LIBRARY_PREFIX: &str = "<xc>/";

pub struct Image<'a> {
    bytes: &'a [u8],
    file: ElfFile32<'a, object::LittleEndian>,
    mailbox: u32,
    /// Most runs never need it.
    lines: OnceCell<Option<Context<Reader<'a>>>>,
}

/// Bytes that belong in flash.
pub struct Segment<'a> {
    pub address: u32,
    pub bytes: &'a [u8],
}

/// A line of the user's.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct UserLine {
    pub file: String,
    pub line: u32,
    pub function: String,
}

impl<'a> Image<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Image<'a>> {
        let file = ElfFile32::parse(bytes).map_err(|error| Error::BadImage(error.to_string()))?;
        let mut image = Image { bytes, file, mailbox: 0, lines: OnceCell::new() };
        image.mailbox = image.required_symbol("XC_MAILBOX")?;
        Ok(image)
    }

    pub fn elf(&self) -> &'a [u8] {
        self.bytes
    }

    pub fn segments(&self) -> Vec<Segment<'a>> {
        let endian = object::LittleEndian;
        let loaded = self.file.elf_program_headers().iter().filter(|it| it.p_type(endian) == object::elf::PT_LOAD);
        loaded
            .filter_map(|it| Some(Segment { address: it.p_paddr(endian), bytes: it.data(endian, self.bytes).ok()? }))
            .filter(|segment| !segment.bytes.is_empty())
            .collect()
    }

    /// The address of the program's first instruction, after start-up.
    pub fn main(&self) -> Result<u32> {
        Ok(self.required_symbol("xc_main")? & !1)
    }

    /// The address of the word that is not zero while the program waits for the host.
    pub fn request_address(&self) -> u32 {
        self.mailbox + std::mem::offset_of!(Mailbox<u32>, request) as u32
    }

    /// The address of the word that is not zero while the program believes that a host is listening.
    pub fn patience_address(&self) -> u32 {
        self.mailbox + std::mem::offset_of!(Mailbox<u32>, patience) as u32
    }

    pub fn symbol(&self, name: &str) -> Option<u32> {
        self.file.symbol_by_name(name).map(|symbol| symbol.address() as u32)
    }

    /// The names and addresses of its functions and variables.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = (&'a str, u32)> {
        self.file.symbols().filter_map(|symbol| Some((symbol.name().ok()?, symbol.address() as u32)))
    }

    pub fn required_symbol(&self, name: &str) -> Result<u32> {
        self.symbol(name).ok_or_else(|| Error::BadImage(format!("it has no symbol {name}")))
    }

    pub(crate) fn mailbox(&self) -> u32 {
        self.mailbox
    }

    pub(crate) fn architecture(&self) -> Architecture {
        match self.file.architecture() {
            object::Architecture::Riscv32 => Architecture::Riscv,
            _ if self.file.entry() & 1 == 1 => Architecture::CortexM,
            _ => Architecture::CortexA,
        }
    }

    pub(crate) fn section(&self, name: &str) -> &'a [u8] {
        self.file.section_by_name(name).and_then(|section| section.data().ok()).unwrap_or_default()
    }

    pub(crate) fn code(&self, address: u32, length: u64) -> Option<&'a [u8]> {
        self.file.section_by_name(".text")?.data_range(address.into(), length).ok()?
    }

    /// The start of the machine function that holds this address.
    pub(crate) fn function_at(&self, address: u32) -> Option<u32> {
        self.function_symbol(address).map(|symbol| symbol.address() as u32 & !1)
    }

    pub(crate) fn function_name(&self, address: u32) -> Option<&'a str> {
        self.function_symbol(address)?.name().ok()
    }

    fn function_symbol(&self, address: u32) -> Option<impl ObjectSymbol<'a>> {
        let mut functions = self.file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text);
        functions.find(|symbol| address.wrapping_sub(symbol.address() as u32 & !1) < symbol.size() as u32)
    }

    /// Each machine function's symbol, start and size.
    pub(crate) fn functions(&self) -> impl Iterator<Item = (&'a str, u32, u32)> {
        let functions = self.file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text && symbol.size() > 0);
        functions.map(|it| (it.name().unwrap_or_default(), it.address() as u32 & !1, it.size() as u32))
    }

    /// The user's lines that an instruction belongs to, from the innermost inlined call outwards.
    pub(crate) fn places(&self, address: u32) -> Vec<UserLine> {
        let lines = self.lines.get_or_init(|| {
            let dwarf = Dwarf::load(|id| Ok::<_, ()>(Reader::new(self.section(id.name()), LittleEndian)));
            Context::from_dwarf(dwarf.ok()?).ok()
        });
        let frames = lines.as_ref().and_then(|lines| lines.find_frames(address.into()).skip_all_loads().ok());
        let Some(mut frames) = frames else { return Vec::new() };
        let places = std::iter::from_fn(|| frames.next().ok()?).filter_map(|frame| {
            let (location, function) = (frame.location?, frame.function?.raw_name().ok()?.into_owned());
            Some(UserLine { file: location.file?.to_owned(), line: location.line.unwrap_or(0), function })
        });
        places.filter(|place| !place.file.starts_with(LIBRARY_PREFIX)).collect()
    }
}
