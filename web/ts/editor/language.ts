// Lua as Redis scripts use it.

import { HighlightStyle, StreamLanguage, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import type { EditorState, Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

/** Colours come from static/styles/editor.css, so they follow the design tokens. */
const highlighting = HighlightStyle.define([
  { tag: tags.keyword, class: "lua-keyword" },
  { tag: tags.string, class: "lua-string" },
  { tag: tags.number, class: "lua-number" },
  { tag: tags.comment, class: "lua-comment" },
  { tag: tags.standard(tags.variableName), class: "lua-builtin" },
]);

const REDIS_GLOBALS = /^(?:KEYS|ARGV|(?:redis|cjson|cmsgpack|struct|bit)\.\w+)$/;

const redisLua = StreamLanguage.define({
  ...lua,
  token(stream, state) {
    const style = lua.token(stream, state);
    return style === "variable" && REDIS_GLOBALS.test(stream.current()) ? "builtin" : style;
  },
});

export const language: Extension = [redisLua, syntaxHighlighting(highlighting)];

/** The kind of the token that starts at or spans `position`, such as "comment" or "string". */
export function tokenAt(state: EditorState, position: number): string {
  return syntaxTree(state).resolveInner(position, 1).name;
}
