use std::ops::Deref;

use crate::Bytes;
use crate::number::parse_integer;

/// The longest string that Redis allocates together with its header.
const EMBEDDED_MAX: usize = 44;

/// A string value.
#[derive(Debug, Clone)]
pub struct Text(Form);

#[derive(Debug, Clone)]
enum Form {
    /// Written whole, and shared with the replies that return it.
    Whole(Bytes),
    /// Changed in place, so that repeated appends take linear time.
    Edited(Vec<u8>),
}

impl Text {
    pub fn new(bytes: impl Into<Bytes>) -> Self {
        Self(Form::Whole(bytes.into()))
    }

    pub fn to_bytes(&self) -> Bytes {
        match &self.0 {
            Form::Whole(bytes) => bytes.clone(),
            Form::Edited(bytes) => bytes.as_slice().into(),
        }
    }

    /// The bytes, for changing in place.
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        if let Form::Whole(bytes) = &self.0 {
            self.0 = Form::Edited(bytes.to_vec());
        }
        match &mut self.0 {
            Form::Edited(bytes) => bytes,
            Form::Whole(_) => unreachable!("just replaced"),
        }
    }

    pub fn encoding(&self) -> &'static str {
        match &self.0 {
            Form::Whole(bytes) if parse_integer(bytes).is_some() => "int",
            Form::Whole(bytes) if bytes.len() <= EMBEDDED_MAX => "embstr",
            _ => "raw",
        }
    }

    pub fn memory(&self) -> u64 {
        self.len() as u64
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new("")
    }
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &self.0 {
            Form::Whole(bytes) => bytes,
            Form::Edited(bytes) => bytes,
        }
    }
}
