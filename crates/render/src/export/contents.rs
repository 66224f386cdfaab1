//! A file in the making, which may take a good part of the memory that there is.

use std::io::{self, Write};

use hillwright_engine::memory::make_room;

#[derive(Default)]
pub struct Contents(pub Vec<u8>);

impl Contents {
    #[inline]
    pub fn append(&mut self, bytes: &[u8]) {
        if self.0.spare_capacity_mut().len() < bytes.len() {
            self.grow(bytes.len());
        }
        self.0.extend_from_slice(bytes);
    }

    #[cold]
    fn grow(&mut self, least: usize) {
        // Doubling would ask for far more than is used.
        let more = least + self.0.len() / 8;
        make_room(more);
        self.0.reserve_exact(more);
    }

    pub fn of_json(value: &impl serde::Serialize) -> io::Result<Vec<u8>> {
        let mut contents = Self::default();
        serde_json::to_writer(&mut contents, value)?;
        Ok(contents.0)
    }
}

impl Write for Contents {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.append(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
