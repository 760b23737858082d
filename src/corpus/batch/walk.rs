//! Gathers the files of a run into parts.

use crate::corpus::input::{Flow, InputError, JOB_BYTES, Part, Scanner, WalkedFile, likely_bytes};

pub fn share_files(scanner: &mut Scanner<'_>) -> Result<(), InputError> {
    let (inputs, limits) = (scanner.options.inputs, scanner.options.limits);
    let mut files = Vec::new();
    let mut bytes = 0;
    // Parts start small, so that a short run is spread over the workers too.
    let mut quota = 1;
    let walked = inputs.walk(&mut |entry| {
        // Asking every file for its size would cost as much as reading it; the first of a part speaks for the rest.
        let is_asked = files.is_empty() || entry.is_container() || entry.path.as_os_str() == "-";
        let size = if is_asked { size_of(&entry) } else { Some(0) };
        if let Some(size) = size.filter(|&size| size <= limits.file_bytes) {
            files.push(entry);
            bytes += size;
            if files.len() < quota && bytes < JOB_BYTES as u64 {
                return Flow::Continue(());
            }
            quota = (quota + quota.div_ceil(2)).min(limits.files);
            bytes = 0;
            return share(scanner, std::mem::take(&mut files), false);
        }
        bytes = 0;
        share(scanner, std::mem::take(&mut files), false)?;
        // Pipes are read in their order, for whoever fills one may wait for that.
        if size.is_some() { share(scanner, vec![entry], true) } else { scanner.read(entry) }
    });
    _ = share(scanner, files, false);
    walked
}

/// Of the games that it may hold. `None` for a pipe.
fn size_of(entry: &WalkedFile) -> Option<u64> {
    if let Some(held) = &entry.held {
        return Some(likely_bytes(entry.path.as_os_str().as_encoded_bytes(), held.bytes.len() as u64));
    }
    match entry.path.metadata() {
        _ if entry.path.as_os_str() == "-" => None,
        Ok(metadata) => {
            metadata.is_file().then(|| likely_bytes(entry.path.as_os_str().as_encoded_bytes(), metadata.len()))
        }
        Err(_) => Some(0),
    }
}

fn share(scanner: &mut Scanner<'_>, files: Vec<WalkedFile>, is_long: bool) -> Flow {
    if files.is_empty() {
        return Flow::Continue(());
    }
    scanner.share(Part::new(is_long, |scanner| _ = files.into_iter().try_for_each(|file| scanner.read(file))))
}
