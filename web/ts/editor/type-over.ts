import { EditorView } from "@codemirror/view";

/**
 * Replaces the selection with a typed character. Left to itself, Chromium carries the old text's colour over in a
 * `style` attribute, which the Content-Security-Policy refuses.
 */
export const typeOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data?.length !== 1 || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});
