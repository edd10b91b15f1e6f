//! Finds Lua's sources in the lua-src crate and makes an edited copy.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::edits::EDITS;
use crate::short_cuts::SHORT_CUTS;

/// Asking about this package rather than our workspace needs only crates that are already downloaded.
const PROBE_MANIFEST: &str = r#"
[package]
name = "probe"
edition = "2024"
[lib]
path = "lib.rs"
[dependencies]
lua-src = "=551.1.1"
[workspace]
"#;

pub fn edited_copy(out: &Path) -> PathBuf {
    let copy = out.join("lua");
    fs::create_dir_all(&copy).expect("OUT_DIR is writable");
    for entry in fs::read_dir(lua_src(out).join("lua-5.1.5")).expect("lua-src holds Lua 5.1.5") {
        let path = entry.expect("lua-src is readable").path();
        let name = path.file_name().expect("a file has a name");
        let mut text = fs::read_to_string(&path).expect("Lua's sources are text");
        for edit in EDITS.iter().chain(SHORT_CUTS).filter(|edit| name == edit.file) {
            assert!(text.contains(edit.old), "{} no longer contains `{}`", edit.file, edit.old);
            text = text.replace(edit.old, &edit.new.replace("$0", edit.old));
        }
        fs::write(copy.join(name), text).expect("OUT_DIR is writable");
    }
    for edit in EDITS.iter().chain(SHORT_CUTS) {
        assert!(copy.join(edit.file).exists(), "Lua no longer has {}", edit.file);
    }
    copy
}

fn lua_src(out: &Path) -> PathBuf {
    let manifest = out.join("Cargo.toml");
    fs::write(&manifest, PROBE_MANIFEST).expect("OUT_DIR is writable");
    let output = Command::new(env::var_os("CARGO").expect("cargo sets CARGO"))
        .args(["metadata", "--offline", "--format-version=1", "--manifest-path"])
        .arg(&manifest)
        .output()
        .expect("cargo runs");
    assert!(output.status.success(), "cargo metadata: {}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).expect("cargo prints JSON");
    let manifest_path = metadata["packages"]
        .as_array()
        .and_then(|packages| packages.iter().find(|package| package["name"] == "lua-src"))
        .and_then(|package| package["manifest_path"].as_str())
        .expect("the probe depends on lua-src");
    Path::new(manifest_path).with_file_name("")
}
