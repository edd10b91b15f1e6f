//! Output that the importer doesn't take for a reply: a status such as `done`, a mistyped reply, or what redis-cli
//! printed into a pipe. Under a command, a test expects it all the same. It would otherwise pass whatever came.

use import::{Cause, Input, Understood};

use super::transcript_text::is_aside;

pub fn expect_it(read: &mut Understood, input: &Input) {
    let Some(output) = read.left_out.iter_mut().find(|lines| lines.reason == Cause::Output) else { return };
    let text = input.text(read.form);
    let lines: Vec<_> = text.lines().collect();
    let ends: Vec<_> =
        read.places.steps.iter().map(|step| step.takes_reply.then_some(*step.command.end())).collect();
    for (at, (step, place)) in read.pad.steps.iter_mut().zip(&mut read.places.steps).enumerate() {
        if !place.takes_reply || !place.replies.is_empty() {
            continue;
        }
        let first = (place.command.end() + 1..=lines.len()).find(|line| !is_aside(lines[line - 1]));
        let Some(run) = output.lines.0.iter().position(|run| Some(*run.start()) == first) else { continue };
        let (first, last) = output.lines.0[run].clone().into_inner();
        let shown: Vec<_> =
            lines[first - 1..last].iter().copied().take_while(|line| !is_aside(line)).collect();
        let is_shortened = shown.iter().any(|line| matches!(line.trim(), "..." | "…"));
        let shares_line =
            [at.wrapping_sub(1), at + 1].iter().any(|&other| ends.get(other) == Some(&ends[at]));
        if is_shortened || shares_line {
            place.takes_reply = false;
            continue;
        }
        let indentation =
            shown.iter().map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);
        let reply: Vec<_> = shown.iter().map(|line| import::without_remark(&line[indentation..])).collect();
        step.expect = Some(reply.join("\n"));
        place.replies.push(first..=first + shown.len() - 1);
        output.lines.0[run] = first + shown.len()..=last;
    }
    output.lines.0.retain(|run| !run.is_empty());
    read.left_out.retain(|lines| !lines.lines.0.is_empty());
}
