//! The pad as JSON.

use serde::{Deserialize, Serialize};

use crate::{Pad, limits};

/// The format of a pad. Reading refuses any that this release doesn't know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version;

impl Version {
    pub const NUMBER: u32 = 1;
}

impl TryFrom<u32> for Version {
    type Error = &'static str;

    fn try_from(number: u32) -> Result<Self, Self::Error> {
        if number == Self::NUMBER { Ok(Self) } else { Err("`version` must be 1") }
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        Version::NUMBER
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("the pad is over the limit of 16 MiB")]
    TooLarge,
    #[error("the pad is not UTF-8 text; save it as UTF-8")]
    NotUtf8,
    #[error("the pad is empty")]
    Empty,
    #[error("this is not a pad: a pad is a JSON object with `version`, `script` and `steps`")]
    NotAPad,
    #[error("the pad is not valid JSON: {0}")]
    Syntax(String),
    #[error("the pad is from a newer evalpad: it has version {0}, and this one reads version 1")]
    NewerVersion(u32),
    #[error("the pad has a mistake: {0}")]
    Content(String),
}

impl From<serde_json::Error> for FileError {
    fn from(error: serde_json::Error) -> Self {
        let message = error.to_string();
        if error.is_data() { Self::Content(message) } else { Self::Syntax(message) }
    }
}

impl Pad {
    pub fn from_json(bytes: &[u8]) -> Result<Self, FileError> {
        /// Read alone first, since a newer pad may have fields that would be mistakes here.
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }

        if bytes.len() > limits::PAD_BYTES {
            return Err(FileError::TooLarge);
        }
        let text = str::from_utf8(bytes).map_err(|_| FileError::NotUtf8)?;
        let text = text.trim_start_matches('\u{feff}');
        match text.trim_start().chars().next() {
            None => return Err(FileError::Empty),
            Some('{') => {}
            Some(_) => return Err(FileError::NotAPad),
        }
        if let Ok(Header { version }) = serde_json::from_str(text)
            && version > Version::NUMBER
        {
            return Err(FileError::NewerVersion(version));
        }
        Ok(serde_json::from_str(text)?)
    }

    /// JSON on one line, with default values left out.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every map in a pad has string keys")
    }
}
