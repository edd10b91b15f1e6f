use serde::{Deserialize, Deserializer, Serialize, de};

use crate::limits;

/// Stored pads leave defaults out, so a default can never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub protocol: Protocol,
    /// The lowest level of `redis.log` line that is shown.
    pub log_level: LogLevel,
    /// Unix time at the first step.
    #[serde(deserialize_with = "milliseconds")]
    pub clock_start_ms: u64,
    /// 0 gives the `math.random` sequence of a newly started Redis.
    pub seed: u32,
}

impl Default for Settings {
    fn default() -> Self {
        const START_OF_2026: u64 = 1_767_225_600_000;
        Self { protocol: Protocol::Resp2, log_level: LogLevel::Debug, clock_start_ms: START_OF_2026, seed: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Protocol {
    Resp2 = 2,
    Resp3 = 3,
}

impl TryFrom<u8> for Protocol {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        match number {
            2 => Ok(Self::Resp2),
            3 => Ok(Self::Resp3),
            _ => Err("`protocol` must be 2 or 3"),
        }
    }
}

impl From<Protocol> for u8 {
    fn from(protocol: Protocol) -> Self {
        protocol as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogLevel {
    Debug,
    Verbose,
    Notice,
    Warning,
}

impl LogLevel {
    pub const ALL: [Self; 4] = [Self::Debug, Self::Verbose, Self::Notice, Self::Warning];

    pub fn name(self) -> &'static str {
        match self {
            Self::Debug => "debug",
            Self::Verbose => "verbose",
            Self::Notice => "notice",
            Self::Warning => "warning",
        }
    }
}

/// Reads a time or a duration that fits the pad's clock.
pub(crate) fn milliseconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    struct Milliseconds;

    impl de::Visitor<'_> for Milliseconds {
        type Value = u64;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            write!(f, "a whole number of milliseconds from 0 to {}", limits::CLOCK_MS)
        }

        fn visit_u64<E: de::Error>(self, ms: u64) -> Result<u64, E> {
            if ms > limits::CLOCK_MS {
                return Err(E::invalid_value(de::Unexpected::Unsigned(ms), &self));
            }
            Ok(ms)
        }
    }

    deserializer.deserialize_u64(Milliseconds)
}
