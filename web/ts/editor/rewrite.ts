// Puts a mended script in the place of the old one.

import { isolateHistory } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";

/** Only the part that differs is replaced, so the cursor and the breakpoints elsewhere stay. */
export function rewrite(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  while (from < shorter && old[from] === text[from]) from++;
  let kept = 0;
  while (kept < shorter - from && old[old.length - 1 - kept] === text[text.length - 1 - kept]) kept++;
  view.dispatch({
    changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
    selection: { anchor: from },
    scrollIntoView: true,
    annotations: isolateHistory.of("full"),
  });
}
