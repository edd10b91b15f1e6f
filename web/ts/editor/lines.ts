// Lines by the numbers that the engine reports, which an edit may have outdated.

import type { Line, Text } from "@codemirror/state";

export function nearestLine(doc: Text, number: number): Line {
  return doc.line(Math.min(Math.max(number, 1), doc.lines));
}

/** The position after the line's indentation. */
export function textStart(line: Line): number {
  return line.to - line.text.trimStart().length;
}
