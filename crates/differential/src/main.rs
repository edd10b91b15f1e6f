//! The differential test. `tests/conformance/README.md` describes it.

mod call;
mod generate;
mod pair;
mod report;
mod rules;
mod shrink;
mod thresholds;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use pair::Pair;
use report::Tally;

/// Compares the engine with a live Redis on generated commands.
#[derive(Parser)]
#[command(bin_name = "cargo xtask differential")]
struct Options {
    /// The seed of the first round. Each further round takes the next number.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Rounds are played until this many commands are compared.
    #[arg(long, default_value_t = 20_000)]
    commands: u64,
    /// Succeed, with a notice, when there is no Redis to compare with.
    #[arg(long)]
    if_redis: bool,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let outcome = match conformance::find_redis() {
        Ok(program) => conformance::with_deep_stack(|| run(&program, &options)),
        Err(error) if options.if_redis => {
            println!("SKIPPED the differential test: {error}, or run `cargo xtask install-redis`");
            Ok(true)
        }
        Err(error) => Err(error.into()),
    };
    let agreed = outcome.inspect_err(|error| eprintln!("error: {error}")).unwrap_or(false);
    if agreed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Whether the two servers agreed throughout. Shows the first difference of each command.
fn run(program: &Path, options: &Options) -> Result<bool, Box<dyn Error + Send + Sync>> {
    let mut pair = Pair::start(program)?;
    let (mut tally, mut shown) = (Tally::default(), BTreeSet::new());
    let (mut seed, mut failed_rounds) = (options.seed, 0);
    while tally.commands() < options.commands {
        let round = generate::round(seed);
        if let Some(difference) = pair.play(&round, &mut tally)? {
            failed_rounds += 1;
            if shown.insert(difference.call.subject) {
                let (steps, difference) = shrink::shrink(&mut pair, round, difference)?;
                println!("{}", report::case(seed, &steps, &difference));
            }
        }
        seed = seed.wrapping_add(1);
    }
    println!("{tally}{failed_rounds} of {} rounds differed", seed.wrapping_sub(options.seed));
    Ok(failed_rounds == 0)
}
