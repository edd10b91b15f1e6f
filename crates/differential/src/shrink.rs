//! Cuts a round down to the steps that its difference needs.

use std::io;

use crate::call::Step;
use crate::pair::{Difference, Pair};
use crate::report::Tally;

/// Drops ever shorter runs of steps, as long as the same command still differs.
pub fn shrink(
    pair: &mut Pair,
    mut steps: Vec<Step>,
    mut difference: Difference,
) -> io::Result<(Vec<Step>, Difference)> {
    steps.truncate(difference.steps);
    for run in [64, 16, 4, 1, 1] {
        let mut start = 0;
        while start < steps.len() {
            let fewer = [&steps[..start], &steps[steps.len().min(start + run)..]].concat();
            match pair.play(&fewer, &mut Tally::default())? {
                Some(found) if found.call.subject == difference.call.subject => {
                    steps = fewer[..found.steps].to_vec();
                    difference = found;
                }
                _ => start += run,
            }
        }
    }
    Ok((steps, difference))
}
