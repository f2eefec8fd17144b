//! A LevelDB database of one record, which is how Foundry keeps a compendium.
//!
//! A database that has only its log is whole, and needs no tables. The libraries for it want files and a clock, which
//! the static site has not.

use crate::File;

const BLOCK: usize = 32 * 1024;
const HEADER: usize = 7;

pub fn database(key: &str, value: &[u8]) -> [File; 3] {
    const COMPARATOR: &[u8] = b"leveldb.BytewiseComparator";
    // Tagged fields: the comparator; then the log's number, the next file's, and the last sequence number.
    let manifest = [&[1][..], &counted(COMPARATOR), &[2, 2, 3, 3, 4, 0]].concat();
    // Its sequence number and its count of records; then one that puts a value.
    let batch = [&1_u64.to_le_bytes()[..], &1_u32.to_le_bytes(), &[1], &counted(key.as_bytes()), &counted(value)];
    [
        ("CURRENT".into(), b"MANIFEST-000001\n".into()),
        ("MANIFEST-000001".into(), log(&manifest)),
        ("000002.log".into(), log(&batch.concat())),
    ]
}

/// After their length, at seven bits to a byte.
fn counted(bytes: &[u8]) -> Vec<u8> {
    let (mut length, mut written) = (bytes.len(), Vec::new());
    while length >= 0x80 {
        written.push(length as u8 | 0x80);
        length >>= 7;
    }
    [&written, &[length as u8][..], bytes].concat()
}

/// One record, in a fragment for each block.
fn log(record: &[u8]) -> Vec<u8> {
    let (last, mut file) = ((record.len() - 1) / (BLOCK - HEADER), Vec::new());
    for (nth, fragment) in record.chunks(BLOCK - HEADER).enumerate() {
        let kind = match (nth == 0, nth == last) {
            (true, true) => 1,
            (true, false) => 2,
            (false, false) => 3,
            (false, true) => 4,
        };
        file.extend(checksum([kind].iter().chain(fragment)).to_le_bytes());
        file.extend((fragment.len() as u16).to_le_bytes());
        file.push(kind);
        file.extend(fragment);
    }
    file
}

/// CRC-32C, masked as LevelDB masks it.
fn checksum<'a>(bytes: impl Iterator<Item = &'a u8>) -> u32 {
    let halved = |sum: u32, _| (sum >> 1) ^ ((sum & 1) * 0x82f6_3b78);
    let sum = !bytes.fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), halved));
    sum.rotate_right(15).wrapping_add(0xa282_ead8)
}
