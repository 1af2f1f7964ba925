// @ts-check
/** Steps through the markup of trace-html.ts. A report holds this file as it is, so it imports nothing. */

/**
 * @typedef {{ printed: string, typed?: string }} Exchange
 * @typedef {{ call: number, line: number, set?: [string, string][], unset?: string[], output?: Exchange[] }} Facts
 * @typedef {Facts & { says?: string, gap?: string }} Step
 * @typedef {{ file: number, function?: string, depth: number }} Call
 */

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
const make = (tag, ...children) => {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
};

/** @type {Record<string, string>} */
const buttonOfKey = { ArrowLeft: 'back', ArrowRight: 'next', Home: 'first', End: 'last' };

class TraceViewer extends HTMLElement {
  /** @type {{ calls: Call[], steps: Step[] }} */
  trace = { calls: [], steps: [] };
  at = 0;

  /** @param {string} selector */
  find(selector) {
    return /** @type {HTMLElement} */ (this.querySelector(selector));
  }

  connectedCallback() {
    if (this.trace.steps.length > 0) return;
    this.trace = JSON.parse(this.find('script').textContent ?? '');
    const slider = /** @type {HTMLInputElement} */ (this.find('input'));
    slider.addEventListener('input', () => this.show(slider.valueAsNumber - 1));
    for (const button of this.querySelectorAll('button')) button.addEventListener('click', () => this.go(button.name));
    const holder = /** @type {HTMLElement} */ (this.closest('details'));
    holder.addEventListener('toggle', () => this.show(this.at));
    holder.addEventListener('keydown', (event) => {
      const name = buttonOfKey[event.key];
      // In code and in output, these keys scroll.
      const scrolls = /** @type {Element} */ (event.target).matches('ol, pre');
      if (!name || scrolls || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      this.go(name);
    });
    this.show(0);
  }

  /** @param {string} name */
  go(name) {
    this.show({ first: 0, back: this.at - 1, next: this.at + 1 }[name] ?? this.trace.steps.length - 1);
  }

  /** @param {number} index */
  show(index) {
    const { calls, steps } = this.trace;
    const step = steps[index];
    const call = step && calls[step.call];
    if (!step || !call) return;
    this.at = index;
    const count = `${index + 1} / ${steps.length}`;
    const slider = /** @type {HTMLInputElement} */ (this.find('input'));
    slider.valueAsNumber = index + 1;
    slider.ariaValueText = `${index + 1} of ${steps.length}, line ${step.line}`;
    // A button that is really disabled would lose the focus.
    for (const button of this.querySelectorAll('button'))
      button.ariaDisabled = String(index === (['first', 'back'].includes(button.name) ? 0 : steps.length - 1));
    const said = step.says ? `Line ${step.line}: ${step.says}` : `Line ${step.line} has run`;
    this.find('.now').replaceChildren(
      make('small', count),
      ' ',
      make('b', said),
      ' ',
      step.gap ? make('i', step.gap) : '',
    );
    this.showLine(call.file, step.line);
    this.showVariables(step, call);
    this.showOutput();
  }

  /** @type {(file: number, line: number) => void} */
  showLine(file, line) {
    const files = /** @type {HTMLElement[]} */ ([...this.querySelectorAll('.file')]);
    for (const [index, figure] of files.entries()) figure.hidden = index !== file;
    this.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const row = files[file]?.querySelectorAll('li')[line - 1];
    const list = row?.parentElement;
    if (!row || !list) return;
    row.ariaCurrent = 'true';
    const top = row.offsetTop - list.scrollTop;
    if (top < row.offsetHeight || top > list.clientHeight - 2 * row.offsetHeight)
      list.scrollTop = row.offsetTop - list.clientHeight / 3;
  }

  /** @type {(now: Step, call: Call) => void} */
  showVariables(now, call) {
    /** @type {Map<string, string>} */
    const values = new Map();
    let before = values;
    for (const step of this.trace.steps.slice(0, this.at + 1).filter((other) => other.call === now.call)) {
      if (step === now) before = new Map(values);
      for (const [name, text] of step.set ?? []) values.set(name, text);
      for (const name of step.unset ?? []) values.delete(name);
    }
    const rows = [...values].map(([name, text]) => {
      const was = before.get(name);
      const cell = was === text ? [text] : [make('mark', text), ' ', make('small', was ? `was ${was}` : 'new')];
      return make('tr', Object.assign(make('th', name), { scope: 'row' }), make('td', ...cell));
    });
    const deep = call.depth > 1 ? `, ${call.depth} calls deep` : '';
    const title = call.function ? `Variables in ${call.function}${deep}` : 'Variables';
    this.find('caption').textContent = rows.length > 0 ? title : `${title}: none yet`;
    this.find('tbody').replaceChildren(...rows);
  }

  showOutput() {
    const { steps } = this.trace;
    const nodes = steps
      .slice(0, this.at + 1)
      .flatMap(({ output = [] }, index) =>
        output.flatMap(({ printed, typed }) => [
          index === this.at && printed ? make('b', printed) : printed,
          ...(typed === undefined ? [] : [make('kbd', typed || ' '), '\n']),
        ]),
      );
    this.find('.output').hidden = !steps.some(({ output }) => output);
    this.find('samp').replaceChildren(...nodes);
    this.find('pre').scrollTop = this.find('pre').scrollHeight;
  }
}

customElements.define('trace-viewer', TraceViewer);
