// The mark on the line where the script failed.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { nearestLine } from "./lines.js";

const setFailure = StateEffect.define<DecorationSet>();

export const failure = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, change) =>
    change.effects.find((effect) => effect.is(setFailure))?.value ?? marks.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function markFailure(view: EditorView, line: number | undefined, message: string): void {
  if (line === undefined && view.state.field(failure).size === 0) return;
  // The stylesheet draws the message, which keeps it out of the text that is selected and copied.
  const mark = Decoration.line({ class: "cm-failed-line", attributes: { "data-failure": message } });
  const marks = line === undefined ? [] : mark.range(nearestLine(view.state.doc, line).from);
  view.dispatch({ effects: setFailure.of(Decoration.set(marks)) });
}
