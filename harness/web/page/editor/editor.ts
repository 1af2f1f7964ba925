/** The editor, with a tab for each file. */
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
  redo,
} from '@codemirror/commands';
import { bracketMatching, forceParsing, indentOnInput, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { lintKeymap } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { Compartment, EditorState, type Extension, type TransactionSpec } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { FileEntry } from '../../../core/model/file.js';
import type { Location } from '../../../core/model/location.js';
import { button, element } from '../dom.js';
import { moveByKeys, selectTab } from '../tabs.js';
import { beginningCheck, type Mark, marks, rangeOf, showing } from './marks.js';
import { modeOf } from './modes.js';
import { editableText, savingLike } from './text.js';

const notText = 'This file is not UTF-8 text, or is very large, so it cannot be edited here. It is kept as it is.';
/** Until the next key that is not Tab. */
const untilAnotherKey = 2 ** 40;
const parsingMs = 1000;

/** In the indentation it indents the line, and after that it types an indent. */
function pressTab(view: EditorView): boolean {
  const { state } = view;
  const { empty, head } = state.selection.main;
  if (state.readOnly) return false;
  if (!empty || !state.sliceDoc(state.doc.lineAt(head).from, head).trim()) return indentMore(view);
  view.dispatch(state.replaceSelection(state.facet(indentUnit)), { userEvent: 'input' });
  return true;
}

/** Indenting needs the syntax tree, which a busy computer has not yet brought up to date. The key then goes on. */
function parseFirst(view: EditorView): boolean {
  forceParsing(view, view.state.doc.length, parsingMs);
  return false;
}

const mode = new Compartment();

const basics: Extension = [
  marks,
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars({ addSpecialChars: /\u00a0/g }),
  history(),
  indentOnInput(),
  bracketMatching(),
  search({ top: true }),
  syntaxHighlighting(classHighlighter),
  keymap.of([
    { key: 'Enter', run: parseFirst },
    // The page checks at this key.
    ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'),
    ...historyKeymap,
    ...searchKeymap,
    ...lintKeymap,
    { key: 'Mod-Shift-z', run: redo, preventDefault: true },
    { key: 'Tab', run: pressTab, shift: indentLess },
  ]),
];

export class Editor {
  private readonly view = new EditorView({ parent: element('editor') });
  /** The state of the file that is shown is the view's. */
  private states = new Map<string, EditorState>();
  private savers = new Map<string, ReturnType<typeof savingLike>>();
  private shown = '';

  constructor(private readonly onEdit: (path: string, data: Uint8Array) => void) {
    moveByKeys(element('file-tabs'));
    // Tab passes through the editor until something is done in it, and again after Escape.
    const { view } = this;
    const letTabLeave = ({ key, target }: KeyboardEvent): void => {
      if (key === 'Escape' || (key === 'Tab' && target !== view.contentDOM)) view.setTabFocusMode(untilAnotherKey);
    };
    document.addEventListener('keydown', letTabLeave);
    view.dom.addEventListener('pointerdown', () => view.setTabFocusMode(false));
  }

  get path(): string {
    return this.shown;
  }

  /** Makes the tabs hold these files. A text that changes can be undone. The course's own files are only read. */
  load(files: FileEntry[]): void {
    const listed = files.filter(({ path }) => !path.includes('node_modules/'));
    const before = this.states;
    if (before.has(this.shown)) before.set(this.shown, this.view.state);
    this.states = new Map(listed.map((file) => [file.path, this.stateOf(file, before.get(file.path))]));
    this.savers = new Map(listed.map(({ path, data }) => [path, savingLike(data)]));
    const tabOf = ({ path, provided }: FileEntry): HTMLElement =>
      Object.assign(
        button(path, () => this.open(path)),
        { role: 'tab', className: provided ? 'provided' : '' },
      );
    if ([...before.keys()].join('\n') !== [...this.states.keys()].join('\n'))
      element('file-tabs').replaceChildren(...listed.map(tabOf));
    this.display(this.states.has(this.shown) ? this.shown : (listed[0]?.path ?? ''));
  }

  open(path: string): void {
    if (path === this.shown || !this.states.has(path)) return;
    this.states.set(this.shown, this.view.state);
    this.display(path);
    this.view.dispatch({ scrollIntoView: true });
  }

  focus(): void {
    this.view.focus();
  }

  /** From now on, the lines of findings are those of the text as it is. */
  beginCheck(): void {
    for (const path of this.states.keys()) this.change(path, beginningCheck);
  }

  mark(all: Mark[]): void {
    for (const path of this.states.keys())
      this.change(path, (state) =>
        showing(
          state,
          all.filter(({ at }) => at.file === path),
        ),
      );
  }

  /** Scrolls the editor to a line, but not the page. With `moves`, the cursor goes there too. */
  reveal({ file, line }: Location, moves: boolean): void {
    if (!this.states.has(file)) return;
    this.open(file);
    const { view } = this;
    const { from } = rangeOf(view.state, line);
    if (moves) {
      view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
      view.focus();
      return;
    }
    view.requestMeasure({
      read: () => view.lineBlockAt(from),
      write: ({ top, bottom }) => {
        const { scrollTop, clientHeight } = view.scrollDOM;
        if (top < scrollTop || bottom > scrollTop + clientHeight) view.scrollDOM.scrollTop = top - clientHeight / 3;
      },
    });
  }

  private change(path: string, specs: (state: EditorState) => TransactionSpec[]): void {
    const state = this.states.get(path) as EditorState;
    if (path === this.shown) this.view.dispatch(...specs(this.view.state));
    else this.states.set(path, state.update(...specs(state)).state);
  }

  private display(path: string): void {
    const state = this.states.get(path) ?? EditorState.create({ extensions: EditorState.readOnly.of(true) });
    this.shown = path;
    if (state !== this.view.state) this.view.setState(state);
    const row = element('file-tabs');
    selectTab(row, row.children[[...this.states.keys()].indexOf(path)] as HTMLElement | undefined);
  }

  private stateOf({ path, data, provided }: FileEntry, old: EditorState | undefined): EditorState {
    const text = editableText(data);
    const isFixed = Boolean(provided) || text === undefined;
    const doc = text ?? notText;
    if (old?.readOnly === isFixed) {
      if (old.toText(doc).eq(old.doc)) return old;
      const changes = { from: 0, to: old.doc.length, insert: doc };
      const [effects, annotations] = [mode.reconfigure(modeOf(path, doc)), isolateHistory.of('full')];
      return old.update(...showing(old, [])).state.update({ changes, effects, annotations }).state;
    }
    const label = `${path}${isFixed ? ', which you cannot change' : ''}`;
    return EditorState.create({
      doc,
      extensions: [
        basics,
        mode.of(modeOf(text === undefined ? '' : path, doc)),
        EditorState.readOnly.of(isFixed),
        EditorView.contentAttributes.of({ 'aria-label': label, 'aria-describedby': 'keys-help', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          const save = this.savers.get(path);
          if (docChanged && save) this.onEdit(path, save(state.doc.toString()));
        }),
      ],
    });
  }
}
