//! Runs a script again, to stop at chosen moments.

use std::cell::{Cell, RefCell};

use engine::{Debugger, Flow, Paused};
use report::debug::Intervention;

/// Numbers the moments, and repeats the interventions at theirs.
pub(crate) struct Counter {
    next: Cell<u32>,
    /// An EXEC may run further scripts, which are not the subject.
    pub is_over: Cell<bool>,
    interventions: Vec<Intervention>,
}

impl Counter {
    pub fn new(interventions: &[Intervention]) -> Self {
        Self { next: Cell::new(0), is_over: Cell::new(false), interventions: interventions.to_vec() }
    }

    #[inline]
    pub fn arrive(&self, paused: &mut Paused) -> Option<u32> {
        if self.is_over.get() {
            return None;
        }
        let moment = self.next.replace(self.next.get() + 1);
        for intervention in self.interventions.iter().filter(|intervention| intervention.moment == moment) {
            crate::ldb::repeat(paused, &intervention.act);
        }
        Some(moment)
    }

    pub fn end(&self, paused: &mut Paused) -> Option<u32> {
        let moment = self.arrive(paused);
        self.is_over.set(true);
        moment
    }
}

/// Replays a run as far as the last of some moments, and calls `visit` at each.
pub struct Tour<State, Visit> {
    counter: Counter,
    /// In ascending order.
    stops: Vec<u32>,
    visited: Cell<usize>,
    state: RefCell<State>,
    visit: Visit,
}

impl<State: Default, Visit: Fn(&mut State, &mut Paused, u32) -> Flow> Tour<State, Visit> {
    pub fn new(interventions: &[Intervention], stops: Vec<u32>, visit: Visit) -> Self {
        let counter = Counter::new(interventions);
        Self { counter, stops, visited: Cell::new(0), state: RefCell::default(), visit }
    }

    /// What the visits left.
    pub fn take(&self) -> State {
        self.state.take()
    }

    fn pass(&self, paused: &mut Paused, moment: Option<u32>) -> Flow {
        let Some(moment) = moment else { return Flow::Halt };
        if self.stops.get(self.visited.get()) != Some(&moment) {
            return Flow::Continue;
        }
        self.visited.update(|count| count + 1);
        let flow = (self.visit)(&mut self.state.borrow_mut(), paused, moment);
        self.counter
            .is_over
            .update(|is_over| is_over || flow == Flow::Halt || self.visited.get() == self.stops.len());
        if self.counter.is_over.get() { Flow::Halt } else { Flow::Continue }
    }
}

impl<State: Default, Visit: Fn(&mut State, &mut Paused, u32) -> Flow> Debugger for Tour<State, Visit> {
    fn line(&self, paused: &mut Paused, _: u32) -> Flow {
        let moment = self.counter.arrive(paused);
        self.pass(paused, moment)
    }

    fn raised(&self, paused: &mut Paused) {
        let moment = self.counter.end(paused);
        self.pass(paused, moment);
    }

    fn returned(&self, paused: &mut Paused) {
        self.raised(paused);
    }
}
