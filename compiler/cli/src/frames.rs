//! Speaks to a host script in the frames that runtime/src/pipe.rs describes.

use std::io::Write;

use xc_device::{Error, Host, Result, UserLine, stream};

pub struct Frames<Output>(pub Output);

impl<Output: Write> Host for Frames<Output> {
    fn write(&mut self, stream: u32, bytes: &[u8]) -> Result<()> {
        let frame = [&stream.to_le_bytes(), &(bytes.len() as u32).to_le_bytes(), bytes].concat();
        self.0.write_all(&frame).map_err(Error::Output)
    }

    fn read(&mut self, _: usize) -> Result<Vec<u8>> {
        Err(Error::NoInput)
    }

    fn traceback(&mut self, places: &[UserLine]) -> Result<()> {
        let lines: Vec<_> = places.iter().map(|place| (&place.file, place.line, &place.function)).collect();
        self.write(stream::FRAMES, serde_json::json!(lines).to_string().as_bytes())
    }
}
