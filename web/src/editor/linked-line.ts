import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";

export const linkLine = StateEffect.define<number | undefined>();

const linked = Decoration.line({ class: "cm-linkedLine" });

/** Lights up the line that `linkLine` names. */
export const linkedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, { effects, changes, newDoc }) {
    const effect = effects.findLast((effect) => effect.is(linkLine));
    if (!effect) return decorations.map(changes);
    const line = effect.value;
    return line && line <= newDoc.lines ? Decoration.set(linked.range(newDoc.line(line).from)) : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});
