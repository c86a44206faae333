//! The file that a boot loader's drive takes.

const ERASED: u8 = 0xFF;

/// Boot loaders expect whole, aligned pages.
pub fn uf2(start: u32, bytes: &[u8], family: Option<u32>) -> Vec<u8> {
    const PAGE: usize = 256;
    const BLOCK: usize = 512;
    const START_MAGIC: [u32; 2] = [0x0A32_4655, 0x9E5D_5157];
    const END_MAGIC: u32 = 0x0AB1_6F30;
    const HAS_FAMILY: u32 = 0x2000;
    let lead = start as usize % PAGE;
    let mut pages = [&vec![ERASED; lead][..], bytes].concat();
    pages.resize(pages.len().next_multiple_of(PAGE), ERASED);
    let (count, flags) = ((pages.len() / PAGE) as u32, family.map_or(0, |_| HAS_FAMILY));

    let mut file = Vec::new();
    for (index, page) in (0..).zip(pages.chunks(PAGE)) {
        let address = start - lead as u32 + index * PAGE as u32;
        let header = [flags, address, PAGE as u32, index, count, family.unwrap_or(0)];
        file.extend(START_MAGIC.iter().chain(&header).flat_map(|word| word.to_le_bytes()));
        file.extend_from_slice(page);
        file.resize(file.len().next_multiple_of(BLOCK) - size_of_val(&END_MAGIC), 0);
        file.extend(END_MAGIC.to_le_bytes());
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uf2_has_a_block_for_each_page() {
        let file = uf2(0x1000_00FF, &[7, 8], Some(0xE48B_FF56));
        let words: Vec<_> = file.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        assert_eq!(file.len(), 1024);
        assert_eq!(&file[..4], b"UF2\n");
        assert_eq!(words[130..137], [0x2000, 0x1000_0100, 256, 1, 2, 0xE48B_FF56, 0xFFFF_FF08]);
        assert_eq!((file[32 + 255], words[255]), (7, 0x0AB1_6F30));
    }
}
