//! Builds the two engines, which need more say in their compilation than trunk gives.

use std::env;
use std::path::PathBuf;

use anyhow::Result;

use crate::first_engine;
use crate::process::{command, root, run};
use crate::setup::WASM_TARGET;
use crate::site::Profile;

const OPTIMISE: &str = "wasm-opt --enable-exception-handling --enable-reference-types --enable-bulk-memory \
    --enable-multivalue --enable-nontrapping-float-to-int --enable-sign-ext --strip-debug --strip-producers";

pub fn build(profile: Profile) -> Result<()> {
    if profile == Profile::Dev {
        return ["worker", "tools"]
            .into_iter()
            .try_for_each(|package| compile(package, "dev", &[]).map(drop));
    }
    let first = compile("worker", "page", &[])?;
    first_engine::trim(&first)?;
    run(command(OPTIMISE).arg("-Oz").arg(&first).arg("--output").arg(&first))?;

    // The linker optimises Rust and Lua's C as one.
    let whole = compile("tools", "release", &["-Clinker-plugin-lto"])?;
    run(command(OPTIMISE).arg("-O3").arg(&whole).arg("--output").arg(&whole))
}

/// Leaves the module and its glue where web/bundle.js finds them, and gives the module's path.
fn compile(package: &str, profile: &str, flags: &[&str]) -> Result<PathBuf> {
    let cargo = format!("cargo rustc --package {package} --target {WASM_TARGET} --profile {profile} --");
    run(command(&cargo).args(flags))?;
    // Cargo builds this program in the same target folder.
    let built = env::current_exe()?.with_file_name("").with_file_name(WASM_TARGET);
    let wasm = built.join(if profile == "dev" { "debug" } else { profile }).join(format!("{package}.wasm"));
    let folder = root().join("target/engines");
    run(command("wasm-bindgen --target web --out-dir").arg(&folder).arg(wasm))?;
    Ok(folder.join(format!("{package}_bg.wasm")))
}
