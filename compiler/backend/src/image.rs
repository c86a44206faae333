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
        ImageFormat::Uf2 => flash.uf2(target.uf2_family),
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

    /// Boot loaders expect whole, aligned pages.
    fn uf2(&self, family: Option<u32>) -> Vec<u8> {
        const PAGE: usize = 256;
        const BLOCK: usize = 512;
        const START_MAGIC: [u32; 2] = [0x0A32_4655, 0x9E5D_5157];
        const END_MAGIC: u32 = 0x0AB1_6F30;
        const HAS_FAMILY: u32 = 0x2000;
        let lead = self.start as usize % PAGE;
        let mut pages = [&vec![ERASED; lead][..], &self.bytes].concat();
        pages.resize(pages.len().next_multiple_of(PAGE), ERASED);
        let (count, flags) = ((pages.len() / PAGE) as u32, family.map_or(0, |_| HAS_FAMILY));

        let mut file = Vec::new();
        for (index, page) in (0..).zip(pages.chunks(PAGE)) {
            let address = self.start - lead as u32 + index * PAGE as u32;
            let header = [flags, address, PAGE as u32, index, count, family.unwrap_or(0)];
            file.extend(START_MAGIC.iter().chain(&header).flat_map(|word| word.to_le_bytes()));
            file.extend_from_slice(page);
            file.resize(file.len().next_multiple_of(BLOCK) - size_of_val(&END_MAGIC), 0);
            file.extend(END_MAGIC.to_le_bytes());
        }
        file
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

    #[test]
    fn uf2_has_a_block_for_each_page() {
        let file = Flash { start: 0x1000_00FF, bytes: vec![7, 8] }.uf2(Some(0xE48B_FF56));
        let words: Vec<_> = file.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        assert_eq!(file.len(), 1024);
        assert_eq!(&file[..4], b"UF2\n");
        assert_eq!(words[130..137], [0x2000, 0x1000_0100, 256, 1, 2, 0xE48B_FF56, 0xFFFF_FF08]);
        assert_eq!((file[32 + 255], words[255]), (7, 0x0AB1_6F30));
    }
}
