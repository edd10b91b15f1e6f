//! Compiles Lua 5.1.5 with our edits, from the same sources for the native and the wasm target.

mod edits;
mod sources;

use std::env;
use std::path::{Path, PathBuf};

/// The interpreter and the libraries that scripts can reach.
const UNITS: &str = "lapi lauxlib lbaselib lcode ldebug ldo ldump lfunc lgc llex lmathlib lmem lobject \
                     lopcodes lparser lstate lstring lstrlib ltable ltablib ltm lundump lvm lzio";

fn main() {
    println!("cargo::rerun-if-changed=c");
    println!("cargo::rerun-if-env-changed=WASI_SDK_PATH");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let lua = sources::edited_copy(&out);

    let mut build = cc::Build::new();
    build.include(&lua).include("c").warnings(false).opt_level(2).debug(false);
    // Lua relies on wrapping integers, and a fused multiply-add would change the result of `%`.
    for flag in ["-fwrapv", "-fno-strict-aliasing", "-ffp-contract=off"] {
        build.flag_if_supported(flag);
    }
    build.files(UNITS.split_whitespace().map(|unit| lua.join(unit).with_extension("c")));
    build.files(["c/calls.c", "c/freeze.c", "c/overflow.c", "c/host.c", "c/numbers.c"]);

    if env::var("CARGO_CFG_TARGET_ARCH").as_deref() == Ok("wasm32") {
        target_wasm(&mut build);
    } else if env::var_os("CARGO_CFG_UNIX").is_some() {
        // `_setjmp` doesn't save the signal mask, which would cost a system call for each pcall.
        build.define("LUA_USE_ULONGJMP", None);
    }
    build.compile("lua");
}

/// Rust's wasm target has no C library, so Lua is compiled against WASI's and linked with it.
fn target_wasm(build: &mut cc::Build) {
    let (clang, archiver, include, lib) = match env::var_os("WASI_SDK_PATH").map(PathBuf::from) {
        Some(sdk) => (
            sdk.join("bin/clang"),
            sdk.join("bin/llvm-ar"),
            sdk.join("share/wasi-sysroot/include/wasm32-wasi"),
            sdk.join("share/wasi-sysroot/lib/wasm32-wasi"),
        ),
        None => (
            "clang-19".into(),
            "llvm-ar-19".into(),
            "/usr/include/wasm32-wasi".into(),
            "/usr/lib/wasm32-wasi".into(),
        ),
    };
    assert!(
        Path::exists(&lib.join("libc.a")),
        "{} has no libc.a: install clang-19, llvm-19 and wasi-libc, or set WASI_SDK_PATH",
        lib.display()
    );
    build.compiler(clang).archiver(archiver).target("wasm32-wasi").include("c/wasm");
    build
        .flag("-isystem")
        .flag(include)
        .flag("-mexception-handling")
        .flag("-mllvm")
        .flag("-wasm-enable-sjlj");
    build.flag("-mbulk-memory").flag("-mnontrapping-fptoint").flag("-include").flag("c/wasm/quick_libc.h");
    build.files(["c/wasm/setjmp.c", "c/wasm/memcmp.c", "c/wasm/no_wasi.c"]);
    println!("cargo::rustc-link-search=native={}", lib.display());
    println!("cargo::rustc-link-lib=static:-bundle=c");
}
