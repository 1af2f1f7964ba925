/** Findings at their lines. They follow the text as it is edited, during a check and after it. */
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import {
  type ChangeDesc,
  type EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Text,
  type TransactionSpec,
} from '@codemirror/state';
import { Decoration, EditorView, WidgetType } from '@codemirror/view';
import type { Location } from '../../../core/model/location.js';
import { make } from '../dom.js';

export interface Mark {
  at: Location;
  title: string;
  message: string;
  /** The first is explained below its line. The others are underlined, and advice is so in another colour. */
  rank: 'first' | 'costly' | 'advice';
}

const checkBegins = StateEffect.define<null>();
const explain = StateEffect.define<Mark | undefined>();

/** The text that was last checked, and what has changed since. */
const checked = StateField.define<{ doc: Text; changes: ChangeDesc }>({
  create: (state) => ({ doc: state.doc, changes: state.changes() }),
  update: ({ doc, changes }, change) =>
    change.effects.some((effect) => effect.is(checkBegins))
      ? { doc: change.newDoc, changes: change.startState.changes() }
      : { doc, changes: changes.composeDesc(change.changes) },
});

const explained = StateField.define<Mark | undefined>({
  create: () => undefined,
  update: (mark, { effects }) => effects.reduce((last, effect) => (effect.is(explain) ? effect.value : last), mark),
});

class Note extends WidgetType {
  constructor(private readonly mark: Mark) {
    super();
  }

  override eq(other: Note): boolean {
    return other.mark === this.mark;
  }

  toDOM(): HTMLElement {
    const { title, message } = this.mark;
    return make(
      'div',
      { className: 'note-room' },
      make('div', { className: 'note' }, make('small', {}, title), message),
    );
  }
}

const note = EditorView.decorations.compute([explained, checked], (state) => {
  const mark = state.field(explained);
  if (!mark) return Decoration.none;
  const { from, to } = state.doc.lineAt(rangeOf(state, mark.at.line).from);
  const below = Decoration.widget({ widget: new Note(mark), block: true, side: 1 });
  return Decoration.set([Decoration.line({ class: 'at-fault' }).range(from), below.range(to)], true);
});

export const marks: Extension = [checked, explained, note, lintGutter()];

/** Where the code of a checked line now lies, without its indentation. */
export function rangeOf(state: EditorState, number: number): { from: number; to: number } {
  const { doc, changes } = state.field(checked);
  const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
  const from = changes.mapPos(line.to - line.text.trimStart().length, 1);
  return { from, to: Math.max(from, changes.mapPos(line.to, -1)) };
}

export function showing(state: EditorState, all: Mark[]): TransactionSpec[] {
  const diagnostics = all.map(
    ({ at, title, message, rank }): Diagnostic => ({
      ...rangeOf(state, at.line),
      severity: rank === 'advice' ? 'info' : 'error',
      source: title,
      message,
    }),
  );
  return [setDiagnostics(state, diagnostics), { effects: explain.of(all.find(({ rank }) => rank === 'first')) }];
}

export const beginningCheck = (state: EditorState): TransactionSpec[] => [
  ...showing(state, []),
  { effects: checkBegins.of(null) },
];
