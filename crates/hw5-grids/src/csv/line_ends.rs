use std::io::{self, Read};

/// The longest line, in bytes: room for 65,536 values at NumPy's full precision.
const MAX_LINE: usize = 2 << 20;

/// Turns `\r\n` and `\r` into `\n`, the only line end that the csv crate counts, and refuses an
/// endless line before that crate buffers it.
pub(super) struct UnixLineEnds<R> {
    inner: R,
    after_return: bool,
    line_length: usize,
}

impl<R> UnixLineEnds<R> {
    pub fn new(inner: R) -> Self {
        Self { inner, after_return: false, line_length: 0 }
    }

    /// Converts `bytes` in place, and says how many are left.
    fn convert(&mut self, bytes: &mut [u8]) -> usize {
        if !self.after_return && !bytes.contains(&b'\r') {
            return bytes.len();
        }
        let mut kept = 0;
        for index in 0..bytes.len() {
            let byte = bytes[index];
            bytes[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(self.after_return && byte == b'\n'));
            self.after_return = byte == b'\r';
        }
        kept
    }
}

impl<R: Read> Read for UnixLineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.inner.read(buffer)?;
            let kept = self.convert(&mut buffer[..length]);
            let since_line_end = buffer[..kept].iter().rev().position(|&byte| byte == b'\n');
            self.line_length = since_line_end.unwrap_or(self.line_length + kept);
            if self.line_length > MAX_LINE {
                let message = "a line is over the limit of 2 MiB; put each row on its own line";
                return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}
