//! The hook that counts a script's work and halts it.

use std::rc::Rc;

use lua51::{Error, Result, Stack, Vm};

use crate::convert::push_error_table;
use crate::error::EngineError;
use crate::host::Host;

const INSTRUCTIONS_PER_TICK: i32 = 1000;

pub fn watch(vm: &mut Vm, host: &Rc<Host>) {
    let host = Rc::clone(host);
    vm.set_hook(move |stack, _| {
        host.work.update(|work| work + INSTRUCTIONS_PER_TICK as u64);
        host.tick();
        check_halt(stack, &host)
    });
}

/// Also restarts the count, so that one script's ticks don't depend on the one before.
pub fn start(stack: &mut Stack) {
    stack.enable_hook(INSTRUCTIONS_PER_TICK, false);
}

pub fn check_halt(stack: &mut Stack, host: &Host) -> Result<()> {
    if host.run.halted.get().is_none() && !stack.out_of_memory() {
        return Ok(());
    }
    if host.run.failed_line.get().is_none() {
        host.run.failed_line.set(super::current_line(stack));
    }
    // A `pcall` may catch this, but then the very next instruction raises it again.
    stack.enable_hook(1, false);
    push_error_table(stack, EngineError::Killed.to_string().as_bytes());
    Err(Error::Value)
}
