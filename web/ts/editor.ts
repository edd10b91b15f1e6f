// The script editor: CodeMirror behind the few calls that web/src/script/bridge.rs declares.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  HighlightStyle,
  StreamLanguage,
  bracketMatching,
  indentOnInput,
  syntaxHighlighting,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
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

const setFailure = StateEffect.define<DecorationSet>();

const failure = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, change) =>
    change.effects.find((effect) => effect.is(setFailure))?.value ?? marks.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

const setup: Extension = [
  // Only LF ends a line, so a CR stays in the text: a script's SHA1 depends on every byte.
  EditorState.lineSeparator.of("\n"),
  EditorView.contentAttributes.of({ "aria-label": "Script", tabindex: "0" }),
  placeholder("Write or paste a Lua script, such as: return redis.call('GET', KEYS[1])"),
  EditorView.lineWrapping,
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  indentOnInput(),
  bracketMatching(),
  redisLua,
  syntaxHighlighting(highlighting),
  failure,
  // Tab is left to move the focus, so the keyboard is never trapped. Ctrl+] and Ctrl+[ indent.
  keymap.of([...defaultKeymap, ...historyKeymap]),
];

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  /** The scripts in other tabs, each with its own cursor and undo history. */
  readonly #hidden = new Map<string | undefined, EditorState>();
  #shown: string | undefined;

  constructor(parent: HTMLElement, onEdit: (text: string) => void) {
    this.#extensions = [
      setup,
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onEdit(update.state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  /** Shows the script called `name`, or the main one. Text that the editor already holds is left as it is. */
  show(name: string | undefined, text: string): void {
    this.#hidden.set(this.#shown, this.#view.state);
    this.#shown = name;
    let state = this.#hidden.get(name);
    if (state?.doc.toString() !== text) {
      state = EditorState.create({ doc: text, extensions: this.#extensions });
    }
    if (state !== this.#view.state) this.#view.setState(state);
  }

  /** Marks the line where the script failed, or with no line clears the mark. */
  markFailure(line: number | undefined, message: string): void {
    if (line === undefined && this.#view.state.field(failure).size === 0) return;
    // The stylesheet draws the message, which keeps it out of the text that is selected and copied.
    const mark = Decoration.line({ class: "cm-failed-line", attributes: { "data-failure": message } });
    const marks = line === undefined ? Decoration.none : Decoration.set(mark.range(this.#startOf(line)));
    this.#view.dispatch({ effects: setFailure.of(marks) });
  }

  goToLine(line: number): void {
    const from = this.#startOf(line);
    this.#view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #startOf(line: number): number {
    const { doc } = this.#view.state;
    return doc.line(Math.min(Math.max(line, 1), doc.lines)).from;
  }
}
