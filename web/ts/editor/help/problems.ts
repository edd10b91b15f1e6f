// Finds the script's problems as it is typed, and draws each with what can be done about it.

import { isolateHistory } from "@codemirror/commands";
import { type Diagnostic, linter, setDiagnosticsEffect } from "@codemirror/lint";
import { type EditorState, type Extension, StateField, type Text } from "@codemirror/state";
import { type EditorView, type Tooltip, hoverTooltip } from "@codemirror/view";
import { type Fix, type Lesson, type Problem, ask } from "./ask.js";
import { additionButton, caller } from "./call.js";
import { button, element, prose } from "./elements.js";
import { rangesIn } from "./offsets.js";
import { tr } from "../tr.js";

const PAUSE_MS = 300;
const SEVERITIES = { error: "Error", warning: "Warning", hint: "Hint" };

/** A problem, with the text and the call in which it was found. */
export interface Found extends Diagnostic {
  problem: Problem;
  doc: Text;
  call: unknown;
}

/** The latest answer. After an edit it is stale, until the next one arrives. */
export const found = StateField.define<readonly Found[]>({
  create: () => [],
  update: (before, change) =>
    (change.effects.find((effect) => effect.is(setDiagnosticsEffect))?.value as Found[] | undefined) ?? before,
});

export function offersInputAt(state: EditorState, position: number): boolean {
  return state.field(found).some(({ from, problem }) => from === position && problem.addition);
}

async function find(view: EditorView): Promise<Found[]> {
  const { doc } = view.state;
  const [script, call] = [doc.toString(), view.state.facet(caller)?.call];
  const problems = (await ask("problems", { script, call })) ?? [];
  const range = rangesIn(script);
  // CodeMirror drops this answer if the text has changed meanwhile.
  return problems.map((problem) => {
    const { span, severity, message } = problem.diagnostic;
    return { ...range(span), severity, message, problem, doc, call };
  });
}

export function draw(view: EditorView, { problem, doc, call }: Found, ...place: Node[]): HTMLElement {
  const { diagnostic, lesson, silence, addition } = problem;
  const severity = element("strong", `problem-${diagnostic.severity}`, SEVERITIES[diagnostic.severity]);
  const heading = element("div", "problem-heading", severity, element("code", "", diagnostic.rule), ...place);
  const actions = element("div", "problem-actions");
  const whole = element("div", "help-card", heading, prose(diagnostic.message), actions);
  if (diagnostic.fix) actions.append(fixButton(view, doc, diagnostic.fix, "button"));
  if (addition) actions.append(additionButton(view, call, addition));
  if (lesson) actions.append(lessonButton(whole, lesson));
  if (silence) actions.append(fixButton(view, doc, silence, "button quiet"));
  return whole;
}

function fixButton(view: EditorView, doc: Text, { title, edits }: Fix, className: string): Node {
  return button(title.replaceAll("`", ""), className, () => {
    // In any other text, the edits would land in the wrong place.
    if (view.state.doc !== doc) return;
    const range = rangesIn(doc.toString());
    const changes = edits.map(({ span, text }) => ({ ...range(span), insert: text }));
    view.dispatch({ changes, annotations: isolateHistory.of("full") });
    view.focus();
  });
}

function lessonButton(parent: HTMLElement, { explanation, bad, good }: Lesson): Node {
  const example = (caption: string, lua: string): Node =>
    element("figure", "", element("figcaption", "", caption), element("pre", "", lua.trimEnd()));
  const paragraphs = explanation.split("\n\n").map(prose);
  const lesson = element("div", "problem-lesson", ...paragraphs, example("✗ Bad", bad), example("✓ Good", good));
  const toggle = button(tr("Why?", "为什么？"), "button quiet", () => {
    if (lesson.parentNode) lesson.remove();
    else parent.append(lesson);
    toggle.ariaExpanded = String(lesson.parentNode !== null);
  });
  toggle.ariaExpanded = "false";
  return toggle;
}

/** Below the text, where a lesson has room. Above, the tooltip would flip away from the pointer and close. */
function tooltip(view: EditorView, position: number): Tooltip | null {
  const { state } = view;
  const here = state.field(found).filter(({ doc, from, to }) => doc === state.doc && from <= position && position <= to);
  if (!here[0]) return null;
  const dom = element("div", "", ...here.map((one) => draw(view, one)));
  return { pos: here[0].from, end: here[0].to, create: () => ({ dom }) };
}

export const problems: Extension = [
  found,
  linter(find, {
    delay: PAUSE_MS,
    needsRefresh: ({ startState, state }) => startState.facet(caller)?.call !== state.facet(caller)?.call,
    // Null turns CodeMirror's own tooltip off, though its types don't say so.
    tooltipFilter: () => null as never,
  }),
  hoverTooltip(tooltip, {
    hideOnChange: true,
    hideOn: (change) => change.effects.some((effect) => effect.is(setDiagnosticsEffect)),
  }),
];
