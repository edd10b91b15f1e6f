//! Keeps users' text as text.

/// Whether a character may stand as it is in source code. Some of the others end a line in one language, and
/// compilers refuse the byte order mark and those that reorder text.
pub fn is_visible(c: char) -> bool {
    let is_format =
        matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    c == ' ' || !(c.is_control() || c.is_whitespace() || is_format)
}

/// For a comment or a heading.
pub fn one_line(text: &str) -> String {
    text.chars().map(|c| if is_visible(c) { c } else { ' ' }).collect()
}

/// The inside of a double-quoted string. `spell` writes what has no escape that all the languages share.
fn inside(chars: impl Iterator<Item = char>, keeps: fn(char) -> bool, spell: fn(char) -> String) -> String {
    let mut text = String::new();
    for c in chars {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => text.extend(c.escape_default()),
            _ if keeps(c) => text.push(c),
            _ => text += &spell(c),
        }
    }
    text
}

/// Text in double quotes, readable in any script.
pub fn text(text: &str, spell: fn(char) -> String) -> String {
    format!("\"{}\"", inside(text.chars(), is_visible, spell))
}

/// Characters in double quotes, in ASCII.
pub fn ascii(chars: impl Iterator<Item = char>, spell: fn(char) -> String) -> String {
    format!("\"{}\"", inside(chars, |c| matches!(c, ' '..='~'), spell))
}

/// Bytes in double quotes, with `\xNN`.
pub fn bytes(bytes: &[u8]) -> String {
    ascii(bytes.iter().map(|&byte| byte.into()), hex)
}

fn hex(c: char) -> String {
    format!("\\x{:02x}", u32::from(c))
}

/// `\uNNNN`. Every character that isn't visible needs just one.
pub fn utf16(c: char) -> String {
    c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect()
}

/// The inside of a word in redis-cli's double quotes.
pub fn for_redis_cli(text: &str) -> String {
    inside(text.chars(), is_visible, |c| c.to_string().bytes().map(|byte| hex(byte.into())).collect())
}

/// The value of an HTML attribute.
pub fn attribute(text: &str) -> String {
    let entities = [('&', "&amp;"), ('"', "&quot;"), ('\'', "&#39;"), ('<', "&lt;"), ('>', "&gt;")];
    entities.iter().fold(one_line(text), |text, (c, entity)| text.replace(*c, entity))
}
