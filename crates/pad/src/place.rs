//! Where a link opens: `&step=N` after the pad's data, and `&round=N&moment=N` for the debugger.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Counted from 0 here, and from 1 in the link, as on the page. The pad may have no such step.
    pub step: usize,
    pub pause: Option<Pause>,
}

/// Where the debugger is within a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pause {
    /// Counted from 1.
    pub round: u32,
    /// Counted from 0.
    pub moment: u32,
}

impl Place {
    /// The place that a whole link, or its fragment, names. A parameter that makes no sense counts as absent.
    pub fn of(link: &str) -> Option<Self> {
        let (_, fragment) = link.split_once('#')?;
        let number = |name: &str| -> Option<u32> {
            let value = fragment.split('&').skip(1).find_map(|parameter| parameter.strip_prefix(name))?;
            value.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
        };
        let step = usize::try_from(number("step=")?.checked_sub(1)?).ok()?;
        let round = number("round=").unwrap_or(1).max(1);
        Some(Self { step, pause: number("moment=").map(|moment| Pause { round, moment }) })
    }
}

/// What to append to a link.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "&step={}", self.step + 1)?;
        self.pause.map_or(Ok(()), |Pause { round, moment }| write!(f, "&round={round}&moment={moment}"))
    }
}
