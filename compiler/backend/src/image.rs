//! The file formats that flashing tools take.

use std::path::Path;

use ihex::Record;
use object::LittleEndian;
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};
use xc_targets::Target;

use crate::Error;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ImageFormat {
    Elf,
    Binary,
    IntelHex,
    Uf2,
}

impl ImageFormat {
    /// By the extension. Any that is not known means ELF.
    pub fn for_path(path: &Path) -> ImageFormat {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "bin" => ImageFormat::Binary,
            Some(extension) if extension == "hex" => ImageFormat::IntelHex,
            Some(extension) if extension == "uf2" => ImageFormat::Uf2,
            _ => ImageFormat::Elf,
        }
    }
}

pub fn image(elf: &[u8], format: ImageFormat, target: &Target) -> Result<Vec<u8>, Error> {
    let flash = Flash::of(elf)?;
    Ok(match format {
        ImageFormat::Elf => elf.to_vec(),
        ImageFormat::Binary => flash.bytes,
        ImageFormat::IntelHex => flash.intel_hex().into_bytes(),
        ImageFormat::Uf2 => xc_targets::uf2(flash.start, &flash.bytes, target.uf2_family),
    })
}

/// How many bytes a flashing tool writes.
pub fn flash_bytes(elf: &[u8]) -> Result<u64, Error> {
    Ok(segments(elf)?.iter().map(|(_, bytes)| bytes.len() as u64).sum())
}

/// The load address and the contents of each segment that has any, in order.
fn segments(elf: &[u8]) -> Result<Vec<(u32, &[u8])>, Error> {
    let file = ElfFile32::<LittleEndian>::parse(elf)?;
    let loaded = file.elf_program_headers().iter().filter(|header| header.p_type(LittleEndian) == PT_LOAD);
    let mut segments: Vec<_> = loaded
        .filter_map(|header| Some((header.p_paddr(LittleEndian), header.data(LittleEndian, elf).ok()?)))
        .filter(|(_, bytes)| !bytes.is_empty())
        .collect();
    segments.sort_by_key(|&(address, _)| address);
    Ok(segments)
}

/// Flash from the first loaded byte to the last.
struct Flash {
    start: u32,
    bytes: Vec<u8>,
}

const ERASED: u8 = 0xFF;

impl Flash {
    fn of(elf: &[u8]) -> Result<Flash, Error> {
        let segments = segments(elf)?;
        let start = segments.first().map_or(0, |&(address, _)| address);
        let mut bytes = Vec::new();
        for (address, contents) in segments {
            bytes.resize((address - start) as usize, ERASED);
            bytes.extend_from_slice(contents);
        }
        Ok(Flash { start, bytes })
    }

    fn intel_hex(&self) -> String {
        const LINE: u32 = 16;
        let (mut records, mut address, mut rest) = (Vec::new(), self.start, &self.bytes[..]);
        while !rest.is_empty() {
            if address == self.start || address as u16 == 0 {
                records.push(Record::ExtendedLinearAddress((address >> 16) as u16));
            }
            let line;
            (line, rest) = rest.split_at(rest.len().min((LINE - address % LINE) as usize));
            records.push(Record::Data { offset: address as u16, value: line.to_vec() });
            address = address.wrapping_add(line.len() as u32);
        }
        records.push(Record::EndOfFile);
        ihex::create_object_file_representation(&records).expect("the records are short, and end once")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intel_hex_changes_the_upper_address_between_lines() {
        let flash = Flash { start: 0x0800_FFFE, bytes: vec![1, 2, 3] };
        assert_eq!(
            flash.intel_hex(),
            ":020000040800F2\n:02FFFE000102FE\n:020000040801F1\n:0100000003FC\n:00000001FF\n"
        );
    }
}
