// A script's breakpoints, and how they follow its text.

import { invertedEffects } from "@codemirror/commands";
import { type EditorState, type Line, StateEffect, StateField, type Transaction } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import { textStart } from "./lines.js";

/** As in the pad. */
export interface Breakpoint {
  line: number;
  condition?: string;
}

/** Conditions by line number. A breakpoint that always stops has an empty one. */
type Conditions = ReadonlyMap<number, string>;

const replaceAll = StateEffect.define<Conditions>();

/** Brings back, on undo, a breakpoint that went with its line. */
const restore = StateEffect.define<{ position: number; condition: string }>({
  map: (value, changes) => ({ ...value, position: changes.mapPos(value.position, 1) }),
});

export const breakpoints = StateField.define<Conditions>({
  create: () => new Map(),
  update(before, change) {
    if (!change.docChanged) return change.effects.find((effect) => effect.is(replaceAll))?.value ?? before;
    const after = new Map<number, string>();
    for (const [number, condition] of before) {
      const position = follow(change.startState.doc.line(number), change);
      if (position !== undefined) after.set(change.newDoc.lineAt(position).number, condition);
    }
    for (const effect of change.effects) {
      if (effect.is(restore)) after.set(change.newDoc.lineAt(effect.value.position).number, effect.value.condition);
    }
    return after;
  },
  provide: (field) =>
    invertedEffects.of((change) =>
      [...change.startState.field(field)].flatMap(([number, condition]) => {
        const line = change.startState.doc.line(number);
        return follow(line, change) === undefined ? restore.of({ position: textStart(line), condition }) : [];
      }),
    ),
});

/** Where `line` is after `change`, unless it was deleted. */
function follow(line: Line, change: Transaction): number | undefined {
  const deletions: number[] = [];
  const copies: number[] = [];
  change.changes.iterChanges((from, to, newFrom, _newTo, inserted) => {
    if (from <= line.from && to >= line.to && to - from > line.length) deletions.push(from);
    // Moving a line, or pasting over the script, deletes the line and inserts it again.
    const at = `\n${inserted.toString()}\n`.indexOf(`\n${line.text}\n`);
    if (at >= 0 && line.length > 0) copies.push(newFrom + at);
  });
  return deletions.length > 0 ? copies[0] : change.changes.mapPos(textStart(line), 1);
}

export function withBreakpoints(state: EditorState, all: Breakpoint[]): EditorState {
  const present = all.filter(({ line }) => line <= state.doc.lines);
  const conditions = new Map(present.map(({ line, condition }) => [line, condition ?? ""]));
  return state.update({ effects: replaceAll.of(conditions) }).state;
}

/** All breakpoints, if `update` changed any. */
export function changedBreakpoints({ startState, state }: ViewUpdate): Breakpoint[] | undefined {
  const [before, after] = [startState.field(breakpoints), state.field(breakpoints)];
  if (before.size === after.size && [...after].every(([line, text]) => before.get(line) === text)) return;
  return [...after].map(([line, condition]) => ({ line, condition }));
}

/** Sets the breakpoint on `line`, or with no condition removes it. */
export function setBreakpoint(view: EditorView, line: number, condition: string | undefined): void {
  const conditions = new Map(view.state.field(breakpoints));
  if (condition === undefined) conditions.delete(line);
  else conditions.set(line, condition);
  view.dispatch({ effects: replaceAll.of(conditions) });
}

export function settleBreakpoints(view: EditorView, codeLines: Uint32Array): void {
  if (codeLines.length === 0) return;
  const settled = new Map(view.state.field(breakpoints));
  for (const [line, condition] of view.state.field(breakpoints)) {
    const next = codeLines.find((code) => code >= line);
    // Moving onto another breakpoint would lose one of the two conditions.
    if (next === undefined || next > view.state.doc.lines || settled.has(next)) continue;
    settled.delete(line);
    settled.set(next, condition);
  }
  view.dispatch({ effects: replaceAll.of(settled) });
}
