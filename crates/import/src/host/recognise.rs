//! Tells a program's language from its structure.
//!
//! The text is cut into tokens by each language's table, and reduced to a skeleton in which a string is `"`, a name is
//! `_` unless a pattern has it, and `¶` starts a line. Comments are gone, and so is what any other language would take
//! for one. A language gains for each of its habits that the skeleton shows, and loses for what it can't have.

use super::Language;
use super::lex::{self, Flaw, HostToken, TokenKind};
use super::outline::LuaOutline;
use crate::{is_among, line_at, shell};

/// So much of a text's start decides.
const SAMPLE_BYTES: usize = 48 << 10;

/// How many habits make up for one fault.
const FAULT_WEIGHT: isize = 3;

/// Patterns with `  ` between them: those that are typical of the language, and those that it can't have.
fn patterns(language: Language) -> (&'static str, &'static str) {
    match language {
        Language::Java => (
            "; ¶ import _ .  import static  String _ =  String _ ,  String _ )  static final  \
             private final  final String  @ Override  public class  ) throws  implements _  new _ <>  void _ (  \
             . class  List . of  Arrays . asList  Collections .  . append (  String . join  String . format  \
             StringBuilder _ =  Object _ =  Long _ =  System . out  boolean _",
            "`  $  '  :=  =>  def _  ¶ using _  val _ =  fun _  fun <",
        ),
        Language::Kotlin => (
            "¶ package _ .  _ ¶ import _ . _ .  val _ =  val _ :  fun _ (  fun <  const val  object _ {  companion object  . trimIndent (  . trimMargin (  \
             listOf (  arrayOf (  :: class  override fun  private val  buildString {  var _ : String",
            "$  '  :=  =>  def _  String _ =",
        ),
        Language::CSharp => (
            "¶ using _ ;  ¶ using _ .  ¶ namespace _ .  string _ =  string _ ,  string _ )  const string  \
             static readonly  private readonly  public class  async Task  { get ;  new {  new [ ]  RedisKey  \
             RedisValue  LuaScript . Prepare  . ScriptEvaluate (  . ScriptEvaluateAsync (  . Append (  \
             . AppendLine (  string . Join  string . Format  void _ (",
            "`  $  '  :=  def _  ¶ import _  ¶ package _  const _ =",
        ),
        Language::Go => (
            "¶ package _ ¶  ¶ import (  ¶ import \"  func _ (  func (  _ :=  err :=  err != nil  [ ] string  \
             . NewScript (  . Sprintf (  . WriteString (  ¶ const (  ¶ var (  _ struct {",
            "$  '  =>  @  def _  await _  new _  let _  export const",
        ),
        Language::Python => (
            "¶ import _ ¶  ¶ import _ as  ¶ from _ import  ¶ from _ .  def _ ( self  ) : ¶  ¶ class _ :  async def  \
             \" . join (  . register_script (  None  True  False  ¶ elif  ¶ else :  : str =  dedent (  keys = [",
            "`  $  =>  &&  ?  ) { ¶  const _  var _  let _  val _  new _  ¶ end ¶  String _ =  string _ =",
        ),
        Language::JavaScript => (
            "const _ =  const {  const _ : string  let _ =  require ( \"  from \"  export const  export default  \
             export class  module . exports  function _ (  async (  async function  ) => {  ===  !==  ] . join (  \
             console . log  . defineCommand (  await _ .",
            ":=  ->  def _  func _  ¶ package _  ¶ using _ ;  String _ =  string _ =  val _ =  fn _",
        ),
        Language::Php => (
            "< ? php  $ =  $ ->  $ .=  $ ,  $ )  public function  private function  static function  self ::  _ \\ _",
            ":=  def _  `",
        ),
        Language::Ruby => (
            "¶ require \"  ¶ module _ ¶  ¶ class _ <  ¶ class _ ¶  ¶ def _ ¶  def self .  def initialize  ¶ end ¶  \
             do |  . freeze  ¶ elsif  argv :  attr_reader  ¶ puts  << \"",
            ":=  ) : ¶  const _  var _  let _ =  val _  String _ =  string _ =  ¶ defmodule  ¶ import _",
        ),
        Language::Rust => (
            "fn _ (  pub fn  let mut  let _ =  ¶ use _ ::  & str  :: new (  ¶ impl  ¶ # [  . unwrap (  . arg (  \
             format! (  concat! (  ) ? ;  . await  ' static",
            "`  :=  def _  var _  new _  function _  const _ =",
        ),
        Language::Elixir => (
            "¶ defmodule  ¶ defp  ) do ¶  , do :  |>  <> \"  \" <>  ¶ @ \"  Redix .  ¶ alias  % {  { : _ ,",
            "`  $  :=  const _  var _  let _  String _ =",
        ),
        Language::Lua => (
            "require \"  require (  ngx .  kong .  _M  : eval (  : evalsha (  : script (  : connect (",
            "`  $  @  :=  =>  !=  <<  def _  const _  var _  let _  String _  ¶ import _  ¶ module _  ¶ class _",
        ),
    }
}

/// A script's own code, outside any string.
const SCRIPT_CODE: &str = "KEYS [  ARGV [ 1  ¶ local _  ) then ¶";

struct Fit {
    language: Language,
    habits: isize,
    faults: isize,
    /// It starts with a name and nowhere has two values side by side, as commands and prose have.
    is_bare_code: bool,
}

/// The languages that the text can be written in, if it is a program. Several fit only if nothing tells them apart.
pub fn languages(text: &str) -> Vec<Language> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let as_lua = LuaOutline::of(sample);
    if as_lua.opens_as_script() && !as_lua.has_foreign_parts {
        return Vec::new();
    }
    let is_cut = sample.len() < text.len();
    let mut fits: Vec<_> = Language::ALL.into_iter().filter_map(|it| fit(sample, it, is_cut)).collect();
    fits.retain(|fit| fit.language != Language::Lua || !as_lua.uses_redis());
    let score = |fit: &Fit| fit.habits - FAULT_WEIGHT * fit.faults;
    let best = fits.iter().map(score).max().unwrap_or_default();
    fits.retain(|fit| score(fit) == best);
    // One habit may be chance, so then the text must also hold a script.
    if best < 2 {
        let is_terse =
            |language| matches!(language, Language::Python | Language::JavaScript | Language::Ruby);
        let is_likely = |fit: &Fit| match fit.habits {
            0 => fit.faults == 0 && fit.is_bare_code && is_terse(fit.language),
            habits => habits > fit.faults,
        };
        let is_plain_lua = as_lua.stands_alone();
        fits.retain(|fit| !is_plain_lua && is_likely(fit) && super::holds_script(sample, fit.language));
    }
    fits.iter().map(|fit| fit.language).collect()
}

fn fit(text: &str, language: Language, is_cut: bool) -> Option<Fit> {
    let (habits, faults) = patterns(language);
    let script_code = if language == Language::Lua { "" } else { SCRIPT_CODE };
    let vocabulary: Vec<_> = [habits, faults, script_code].iter().flat_map(|it| it.split(' ')).collect();
    let tokens = lex::tokens(text, language.syntax());
    let mut skeleton = String::from(" ");
    let (mut has_own_quotes, mut has_unclosed_quote, mut has_foreign_comment) = (false, false, false);
    let mut is_bare_code = tokens.first().is_some_and(HostToken::is_name);
    let mut comment_end = 0;
    for (at, token) in tokens.iter().enumerate() {
        let rest = &text[token.span.start..];
        // No program has it outside a string.
        let runs_client = ["redis-cli ", "redis-cli.exe "].iter().any(|name| rest.starts_with(name))
            && token.span.start >= comment_end;
        if runs_client || (token.starts_line && opens_other_form(text, token.span.start)) {
            return None;
        }
        if token.span.start < comment_end {
            continue;
        }
        if let Some((length, is_fault)) = foreign_comment(rest, token, language) {
            comment_end = token.span.start + length;
            has_foreign_comment |= is_fault;
            continue;
        }
        if token.starts_line {
            skeleton += "¶ ";
        } else if at > 0 && are_two_values(&tokens[at - 1], token, language) {
            is_bare_code = false;
        }
        skeleton += match &token.kind {
            TokenKind::String(literal) => {
                has_own_quotes |= !literal.prefix.is_empty();
                let is_cut_off = is_cut && literal.extent.end == text.len();
                has_unclosed_quote |= literal.flaw == Some(Flaw::Unclosed) && !is_cut_off;
                token.word
            }
            TokenKind::Name if token.word.starts_with('$') && language == Language::Php => "$",
            TokenKind::Name if token.word.starts_with('@') => "@",
            TokenKind::Name if !vocabulary.contains(&token.word) => "_",
            _ => token.word,
        };
        skeleton += " ";
    }
    skeleton += "¶ ";
    let count = |patterns: &str| {
        let is_shown = |pattern: &&str| !pattern.is_empty() && skeleton.contains(&format!(" {pattern} "));
        patterns.split("  ").filter(is_shown).count().cast_signed()
    };
    let habits = count(habits) + isize::from(has_own_quotes);
    let faults = count(faults)
        + count(script_code)
        + isize::from(has_unclosed_quote)
        + isize::from(has_foreign_comment);
    Some(Fit { language, habits, faults, is_bare_code })
}

/// Whether the line at `at` is one of a Markdown page or of a session, in which a program can only be quoted.
fn opens_other_form(text: &str, at: usize) -> bool {
    let (before, line) = (&text[..at], line_at(text, at));
    let opens_quote = line.starts_with("> ") && (before.is_empty() || before.ends_with("\n\n"));
    let runs_client =
        line.split_once(' ').is_some_and(|(first, _)| !first.starts_with('"') && shell::is_client(first));
    opens_quote || runs_client || ["```", "EVAL \"", "EVAL '"].iter().any(|start| line.starts_with(start))
}

/// The length of what another language would take for a comment at this token, and whether this one can't have it.
fn foreign_comment(rest: &str, token: &HostToken, language: Language) -> Option<(usize, bool)> {
    if rest.starts_with("/*") {
        return Some((rest.find("*/").map_or(rest.len(), |end| end + 2), true));
    }
    let is_spaced = || rest[token.word.len()..].starts_with(' ');
    let is_fault = match token.word {
        "//" => language != Language::Python || token.starts_line,
        "--" if is_spaced() || token.starts_line => token.starts_line,
        "#" if language == Language::Rust && rest[1..].starts_with(['[', '!']) => return None,
        "#" => is_spaced() || !matches!(language, Language::JavaScript | Language::Lua),
        _ => return None,
    };
    Some((rest.find('\n').unwrap_or(rest.len()), is_fault))
}

fn are_two_values(first: &HostToken, second: &HostToken, language: Language) -> bool {
    let is_value =
        |token: &HostToken| !token.is_sign() && !is_among(token.word, "await return new var let const if in");
    let are_joined =
        language.syntax().joins_neighbours && first.word == lex::STRING && second.word == lex::STRING;
    (is_value(first) || is_among(first.word, ") ]")) && is_value(second) && !are_joined
}
