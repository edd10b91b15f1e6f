//! Trims the engine that gives the first result. Rarely needed functions become traps, and wasm-opt drops all that only
//! they used. At a trap the page plays the pad again on the whole engine, so no choice here can change a result.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use wasm_encoder::{CodeSection, Module, RawSection};
use wasmparser::{KnownCustom, Name, Parser, Payload, TypeRef};

/// A function is trimmed if its name starts with one of these. Panics are among them: the whole engine has their words.
const RARE: &[&str] = &[
    "alloc::alloc::handle_alloc_error",
    "alloc::raw_vec::capacity_overflow",
    "alloc::raw_vec::handle_error",
    "core::cell::panic_already",
    "core::num::flt2dec::strategy::dragon::format_shortest",
    "core::option::expect_failed",
    "core::option::unwrap_failed",
    "core::panicking::",
    "core::result::unwrap_failed",
    "core::slice::index::slice_index_fail",
    "core::str::slice_error_fail",
    "engine::admin::config::",
    "engine::admin::info::",
    "engine::admin::introspection::",
    "engine::client::Client::execute",
    "engine::cmsgpack::pack::",
    "engine::cmsgpack::unpack::",
    "engine::functions::Functions::",
    "engine::functions::catalog::",
    "engine::functions::header::",
    "engine::functions::interpreter::push_loading_globals::",
    "engine::struct_pack::pack",
    "engine::struct_pack::unpack",
    "hexfloat",
    "luaL_loadfile",
    "luaU_dump",
    "mlua::util::error::init_error_registry::error_tostring",
    "mlua::util::to_string",
    "runner::inspect::stream::",
    "rustc_apfloat::",
    "store::commands::bitmap::",
    "store::commands::cluster::",
    "store::commands::counter::incrbyfloat",
    "store::commands::counter::increx",
    "store::commands::generic::copy",
    "store::commands::geo::",
    "store::commands::hash::expiry::",
    "store::commands::hash::hincrbyfloat",
    "store::commands::hash::hrandfield",
    "store::commands::hash::hscan",
    "store::commands::hash::options::",
    "store::commands::hyperloglog::",
    "store::commands::lcs::",
    "store::commands::list::linsert",
    "store::commands::list::lpos",
    "store::commands::list::lrem",
    "store::commands::list::lset",
    "store::commands::popping::check_timeout",
    "store::commands::sampling::",
    "store::commands::server::swapdb",
    "store::commands::set::algebra::",
    "store::commands::set::smove",
    "store::commands::set::spop",
    "store::commands::set::srandmember",
    "store::commands::set::sscan",
    "store::commands::sort::",
    "store::commands::sorted_set::algebra::",
    "store::commands::sorted_set::pop::bzpop",
    "store::commands::sorted_set::range::zrangestore",
    "store::commands::sorted_set::zrandmember",
    "store::commands::sorted_set::zscan",
    "store::commands::stream::",
    "store::commands::string::setrange",
    "store::number::long_double::",
    "store::value::stream::",
    "xxhash_rust::",
];

/// No locals, `unreachable`, `end`.
const TRAP: [u8; 3] = [0x00, 0x00, 0x0b];

pub fn trim(path: &Path) -> Result<()> {
    let wasm = fs::read(path)?;
    Ok(fs::write(path, with_traps(&wasm, &rare_functions(&wasm)?)?)?)
}

fn rare_functions(wasm: &[u8]) -> Result<HashSet<u32>> {
    let names = function_names(wasm)?;
    let mut rare = HashSet::new();
    for prefix in RARE {
        let named = names.iter().filter(|(_, name)| name.starts_with(prefix));
        let indexes: Vec<u32> = named.map(|(index, _)| *index).collect();
        ensure!(!indexes.is_empty(), "no function is named {prefix}…: update RARE in {}", file!());
        rare.extend(indexes);
    }
    Ok(rare)
}

fn function_names(wasm: &[u8]) -> Result<Vec<(u32, String)>> {
    let mut names = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let Payload::CustomSection(section) = payload? else { continue };
        let KnownCustom::Name(subsections) = section.as_known() else { continue };
        for subsection in subsections {
            let Name::Function(functions) = subsection? else { continue };
            for function in functions {
                names.push(function.map(|function| (function.index, plain(function.name)))?);
            }
        }
    }
    Ok(names)
}

/// The standard library's names carry a hash, as in `core[c593]::panicking::panic`.
fn plain(name: &str) -> String {
    name.split(['[', ']']).step_by(2).collect()
}

fn with_traps(wasm: &[u8], functions: &HashSet<u32>) -> Result<Vec<u8>> {
    let (mut module, mut code) = (Module::new(), CodeSection::new());
    // Imported functions are numbered first.
    let (mut imported, mut defined) = (0, 0);
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        if let Payload::ImportSection(imports) = &payload {
            for import in imports.clone().into_imports() {
                imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
            }
        }
        match payload {
            Payload::CodeSectionStart { count, .. } => defined = count,
            Payload::CodeSectionEntry(body) => {
                code.raw(if functions.contains(&(imported + code.len())) { &TRAP } else { body.as_bytes() });
                if code.len() == defined {
                    module.section(&code);
                }
            }
            other => {
                if let Some((id, range)) = other.as_section() {
                    module.section(&RawSection { id, data: &wasm[range] });
                }
            }
        }
    }
    Ok(module.finish())
}
