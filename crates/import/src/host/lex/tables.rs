//! Each language's comments and strings. `tests/hosts/` holds what the real compilers make of them.

use super::syntax::Fence::{self, AnySign, Character, Hashes, Line, Lines, QuotedTag, Slashes, Tag};
use super::syntax::Layout::{self, ClosingIndent, LeastIndent, Pattern, Words};
use super::syntax::Others::{self, Fails, Stays, Vanishes};
use super::syntax::{Blocks, Escapes, Holes, Quote, Syntax};

const fn quote(prefixes: &'static str, fences: &'static [Fence], escapes: Escapes) -> Quote {
    Quote { prefixes, fences, escapes, holes: Holes { open: "", sigil: "" }, layout: Layout::AsWritten }
}

impl Quote {
    const fn holes(self, open: &'static str, sigil: &'static str) -> Self {
        Self { holes: Holes { open, sigil }, ..self }
    }

    const fn layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }
}

const fn characters(known: &'static str, others: Others) -> Escapes {
    Escapes::Backslash { known, gives_bytes: false, others }
}

const fn bytes(known: &'static str, others: Others) -> Escapes {
    Escapes::Backslash { known, gives_bytes: true, others }
}

const VERBATIM: Escapes = Escapes::None;
/// A backslash stays, but keeps a quote from ending the string.
const RAW: Escapes = characters("", Stays);
/// Only a backslash and the closing quote are escaped.
const PLAIN: Escapes = characters("\\", Stays);

const TRIPLE: &[Fence] = &[Lines("\"\"\"")];
const WITHOUT_LAST_BREAK: Layout = ClosingIndent { keeps_last_break: false };

const C_FAMILY: Syntax = Syntax {
    title: "",
    names: "",
    line_comments: &["//"],
    block_comments: &[("/*", "*/")],
    comments_nest: false,
    has_attributes: false,
    quotes: &[],
    name_signs: ("", ""),
    blocks: Blocks::Braces,
    concatenation: "+",
    joins_neighbours: false,
    arrow: "=>",
    function_words: "",
};

const SCRIPTING: Syntax = Syntax { line_comments: &["#"], block_comments: &[], arrow: "", ..C_FAMILY };

pub static JAVA: Syntax = {
    const ESCAPES: Escapes = characters("btnfrs\"'\\7u\n", Fails);
    Syntax {
        title: "Java",
        names: "java",
        quotes: &[
            quote("", TRIPLE, ESCAPES).layout(Layout::TextBlock),
            quote("", &[Line("\""), Character], ESCAPES),
        ],
        arrow: "->",
        ..C_FAMILY
    }
};

pub static KOTLIN: Syntax = {
    const ESCAPES: Escapes = characters("btnr\"'\\$u", Fails);
    Syntax {
        title: "Kotlin",
        names: "kotlin kt kts",
        comments_nest: true,
        quotes: &[
            quote("", TRIPLE, VERBATIM).holes("${", "$"),
            quote("$$", TRIPLE, VERBATIM).holes("$${", "$$"),
            quote("", &[Line("\"")], ESCAPES).holes("${", "$"),
            quote("", &[Character], ESCAPES),
        ],
        arrow: "->",
        function_words: "fun constructor",
        ..C_FAMILY
    }
};

pub static C_SHARP: Syntax = {
    const ESCAPES: Escapes = characters("abefnrtv0\"'\\xXuU", Fails);
    Syntax {
        title: "C#",
        names: "csharp cs csx c#",
        line_comments: &["//", "#region", "#endregion", "#pragma", "#nullable", "#if", "#el", "#endif"],
        quotes: &[
            quote("", &[Fence::QuoteRun], VERBATIM).layout(WITHOUT_LAST_BREAK),
            quote("$", &[Fence::QuoteRun], VERBATIM).layout(WITHOUT_LAST_BREAK).holes("{", ""),
            quote("$$", &[Fence::QuoteRun], VERBATIM).layout(WITHOUT_LAST_BREAK).holes("{{", ""),
            quote("@", &[Lines("\"")], Escapes::Doubled),
            quote("$@ @$", &[Lines("\"")], Escapes::Doubled).holes("{", ""),
            quote("$", &[Line("\"")], ESCAPES).holes("{", ""),
            quote("", &[Line("\""), Character], ESCAPES),
        ],
        ..C_FAMILY
    }
};

pub static GO: Syntax = Syntax {
    title: "Go",
    names: "go golang",
    quotes: &[
        quote("", &[Lines("`")], VERBATIM),
        quote("", &[Line("\""), Character], bytes("abfnrtv\"'\\7xuU", Fails)),
    ],
    arrow: "",
    function_words: "func",
    ..C_FAMILY
};

pub static PYTHON: Syntax = {
    const FENCES: &[Fence] = &[Lines("\"\"\""), Lines("'''"), Line("\""), Line("'")];
    const ESCAPES: Escapes = characters("abfnrtv\"'\\7xuUN\n", Stays);
    Syntax {
        title: "Python",
        names: "python py python3 pyw",
        quotes: &[
            quote(" u U", FENCES, ESCAPES),
            quote("b B", FENCES, bytes("abfnrtv\"'\\7x\n", Stays)),
            quote("r R rb br Rb bR rB Br RB BR", FENCES, RAW),
            quote("f F", FENCES, ESCAPES).holes("{", ""),
            quote("rf fr Rf fR rF Fr RF FR", FENCES, RAW).holes("{", ""),
        ],
        blocks: Blocks::Indentation,
        joins_neighbours: true,
        function_words: "def lambda",
        ..SCRIPTING
    }
};

pub static JAVASCRIPT: Syntax = {
    const ESCAPES: Escapes = characters("bfnrtv7xu{\n", Vanishes);
    Syntax {
        title: "JavaScript / TypeScript",
        names: "javascript js mjs cjs jsx typescript ts mts cts tsx node",
        quotes: &[
            quote("", &[Line("\""), Line("'")], ESCAPES),
            quote("", &[Lines("`")], ESCAPES).holes("${", ""),
            quote("String.raw", &[Lines("`")], RAW).holes("${", ""),
            quote("", &[Slashes], RAW).layout(Pattern),
        ],
        name_signs: ("$", ""),
        ..C_FAMILY
    }
};

pub static PHP: Syntax = {
    const ESCAPES: Escapes = bytes("efnrtv\\$7x{", Stays);
    Syntax {
        title: "PHP",
        names: "php phtml",
        line_comments: &["//", "#"],
        has_attributes: true,
        block_comments: &[("/*", "*/"), ("?>", "<?")],
        quotes: &[
            quote("", &[Lines("'")], PLAIN),
            quote("", &[Lines("\"")], ESCAPES).holes("{$", "$"),
            quote("<<<", &[QuotedTag], VERBATIM).layout(WITHOUT_LAST_BREAK),
            quote("<<<", &[Tag], ESCAPES).layout(WITHOUT_LAST_BREAK).holes("{$", "$"),
        ],
        name_signs: ("$", ""),
        concatenation: ".",
        function_words: "function fn",
        ..C_FAMILY
    }
};

pub static RUBY: Syntax = {
    const ESCAPES: Escapes = bytes("abefnrstv7xu{cCM\n", Vanishes);
    const SIGN: &[Fence] = &[AnySign { nests: true }];
    Syntax {
        title: "Ruby",
        names: "ruby rb rake",
        block_comments: &[("=begin", "\n=end"), ("__END__", "\0")],
        quotes: &[
            quote("", &[Lines("'")], PLAIN),
            quote("", &[Lines("\"")], ESCAPES).holes("#{", "#@"),
            quote("%q", SIGN, PLAIN),
            quote("%Q %", SIGN, ESCAPES).holes("#{", "#@"),
            quote("%w %i", SIGN, PLAIN).layout(Words),
            quote("<<~", &[QuotedTag], VERBATIM).layout(LeastIndent),
            quote("<<~", &[Tag], ESCAPES).layout(LeastIndent).holes("#{", "#@"),
            quote("<<- <<", &[QuotedTag], VERBATIM),
            quote("<<- <<", &[Tag], ESCAPES).holes("#{", "#@"),
            quote("%r %W %x", SIGN, RAW).layout(Pattern).holes("#{", ""),
            quote("", &[Slashes], RAW).layout(Pattern),
        ],
        name_signs: ("@$", "?!"),
        blocks: Blocks::Words {
            opens: "do then else begin ensure",
            heads: "def class module if unless while until for case elsif when rescue",
            closes: "end else elsif when rescue ensure",
        },
        joins_neighbours: true,
        function_words: "def",
        ..SCRIPTING
    }
};

pub static RUST: Syntax = Syntax {
    title: "Rust",
    names: "rust rs",
    comments_nest: true,
    quotes: &[
        quote(" b c", &[Lines("\""), Character], bytes("nrt0\"'\\x{>", Fails)),
        quote("r br cr", &[Hashes], VERBATIM),
    ],
    name_signs: ("", "!"),
    function_words: "fn",
    ..C_FAMILY
};

pub static ELIXIR: Syntax = {
    const ESCAPES: Escapes = bytes("abdefnrstv0xu{\n", Vanishes);
    const HEREDOC: &[Fence] = &[Lines("\"\"\""), Lines("'''")];
    const INDENTED: Layout = ClosingIndent { keeps_last_break: true };
    const SIGN: &[Fence] = &[AnySign { nests: false }];
    Syntax {
        title: "Elixir",
        names: "elixir ex exs",
        quotes: &[
            quote(" ~s ~c", HEREDOC, ESCAPES).layout(INDENTED).holes("#{", ""),
            quote("~S ~C ~H ~r ~LUA", HEREDOC, VERBATIM).layout(INDENTED),
            quote("", &[Lines("\""), Lines("'")], ESCAPES).holes("#{", ""),
            quote("~s ~c", SIGN, ESCAPES).holes("#{", ""),
            quote("~S ~C ~LUA", SIGN, RAW),
            quote("~w ~W", SIGN, RAW).layout(Words),
            quote("~r ~R", SIGN, RAW).layout(Pattern),
        ],
        name_signs: ("@", "?!"),
        blocks: Blocks::Words {
            opens: "do fn else rescue catch after",
            heads: "",
            closes: "end else rescue catch after",
        },
        concatenation: "<>",
        arrow: "->",
        function_words: "def defp defmacro",
        ..SCRIPTING
    }
};

/// As LuaJIT reads it.
pub static LUA: Syntax = Syntax {
    title: "Lua (OpenResty)",
    names: "lua-host openresty",
    line_comments: &["--"],
    quotes: &[
        quote("", &[Line("\""), Line("'")], bytes("abfnrtv9xz{", Vanishes)),
        quote("", &[Fence::LongBrackets], VERBATIM).layout(Layout::SkipsFirstBreak),
    ],
    blocks: Blocks::Words {
        opens: "do then else repeat",
        heads: "function",
        closes: "end else elseif until",
    },
    concatenation: "..",
    function_words: "function",
    ..SCRIPTING
};
