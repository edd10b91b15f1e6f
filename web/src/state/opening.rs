//! Which pad the page opens, given its address and what the browser has kept.

use std::rc::Rc;

use pad::link::{self, LinkError};
use pad::{Action, Call, Pad};
use report::Shelf;

use super::Lesson;

#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub pad: Rc<Pad>,
    pub origin: Origin,
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Draft,
    /// The stored draft could not be read, so it must not be overwritten.
    SpareDraft,
    Link {
        fragment: Rc<str>,
        shared: Rc<Pad>,
    },
    /// A lesson or an example.
    Lesson(Lesson),
}

/// Where a pad is saved. Each origin has its own place, so opening one never harms another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place<'a> {
    Draft,
    SpareDraft,
    LinkEdits(&'a str),
    LessonEdits(&'a str),
}

impl Origin {
    pub fn place(&self) -> Place<'_> {
        match self {
            Self::Draft => Place::Draft,
            Self::SpareDraft => Place::SpareDraft,
            Self::Link { fragment, .. } => Place::LinkEdits(fragment),
            Self::Lesson(lesson) => Place::LessonEdits(&lesson.link),
        }
    }

    /// A lesson without edits is not saved, so that it opens as its newest release has it.
    pub fn is_start(&self, pad: &Rc<Pad>) -> bool {
        matches!(self, Self::Lesson(lesson) if lesson.start.as_ref() == Some(pad))
    }
}

impl Opening {
    /// `fragment` is the end of the address from its `#`, and `load` gives the JSON saved at a place.
    pub fn choose(fragment: &str, load: impl Fn(Place) -> Option<String>) -> Self {
        let read = |place: Place| load(place).map(|json| Pad::from_json(json.as_bytes()));
        if Shelf::of_link(fragment).is_some() {
            let (edited, problem) = match read(Place::LessonEdits(fragment)).transpose() {
                Ok(edited) => (edited, None),
                Err(error) => {
                    (None, Some(format!("Your edits can’t be opened: {error}. A new edit replaces them.")))
                }
            };
            let lesson =
                Lesson { link: fragment.into(), start: None, resumed: edited.is_some(), secret: false };
            return Self {
                pad: Rc::new(edited.unwrap_or_default()),
                origin: Origin::Lesson(lesson),
                problem,
            };
        }
        let link_problem = match link::decode(fragment) {
            Ok(shared) => {
                let shared = Rc::new(shared);
                let edited = read(Place::LinkEdits(fragment)).and_then(Result::ok);
                let pad = edited.map_or_else(|| shared.clone(), Rc::new);
                return Self {
                    pad,
                    origin: Origin::Link { fragment: fragment.into(), shared },
                    problem: None,
                };
            }
            Err(LinkError::NoPad) => None,
            Err(error) => Some(format!("This link can’t be opened: {error}. Your draft is unchanged.")),
        };
        let (pad, origin, draft_problem) = match read(Place::Draft).transpose() {
            Ok(draft) => (draft, Origin::Draft, None),
            Err(error) => (
                read(Place::SpareDraft).and_then(Result::ok),
                Origin::SpareDraft,
                Some(format!(
                    "Your draft can’t be opened: {error}. It is kept as it is, apart from this pad."
                )),
            ),
        };
        Self {
            pad: Rc::new(pad.unwrap_or_else(welcome_pad)),
            origin,
            problem: link_problem.or(draft_problem),
        }
    }
}

fn welcome_pad() -> Pad {
    let call = Call { keys: vec!["rate:ada".into()], args: vec!["3".into(), "10".into()], ..Call::default() };
    Pad {
        title: "Rate limiter".to_owned(),
        script: include_str!("welcome.lua").to_owned(),
        steps: vec![Action::Call(call).into()],
        ..Pad::default()
    }
}

pub fn blank_pad() -> Pad {
    Pad { steps: vec![Action::Call(Call::default()).into()], ..Pad::default() }
}
