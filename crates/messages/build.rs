//! Joins the catalogue's files into one text for each language, with only the parts that are enabled.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=catalogue");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let parts = [
        ("common", true),
        ("engine", cfg!(feature = "engine")),
        ("page", cfg!(feature = "page")),
        ("cli", cfg!(feature = "cli")),
        ("import", cfg!(feature = "import")),
    ];
    for language in ["en", "zh-Hans"] {
        let mut text = String::new();
        for (part, _) in parts.iter().filter(|(_, is_enabled)| *is_enabled) {
            let files = fs::read_dir(Path::new("catalogue").join(language).join(part))?;
            let mut files = files.map(|file| Ok(file?.path())).collect::<std::io::Result<Vec<_>>>()?;
            files.sort();
            for file in files {
                // The comments would be downloaded.
                for line in fs::read_to_string(file)?.lines().filter(|line| !line.starts_with('#')) {
                    text.extend([line, "\n"]);
                }
            }
        }
        fs::write(out.join(format!("{language}.ftl")), text)?;
    }
    Ok(())
}
