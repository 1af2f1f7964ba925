/** Makes a class tell hook/Tracer.java of each statement, call, return and throw. Only a traced run gets it. */
import { traceLimits } from '../../../core/model/trace.js';
import { access, type ClassFile, type Member } from './class-file.js';
import { editCode } from './code.js';
import { hookMethod, invoke, op, parametersOf, resultOf, within } from './instructions.js';
import {
  type ClassSource,
  fieldOf,
  type Instruction,
  type Listing,
  listingOf,
  showAll,
  showTop,
  tellHook,
} from './listing.js';

/** `definitions` has the line of each method, by a name such as `Shop.total/2`. */
export function addTracing(file: ClassFile, source: ClassSource, definitions: Record<string, number>): void {
  for (const method of file.methods) {
    const listing = listingOf(file, method);
    // All that it does in an enum is to make the members.
    if (file.superName === 'java/lang/Enum' && method.name === '<clinit>') continue;
    if (!listing || !isWritten(method, listing, source)) continue;
    const key = `${file.name.replaceAll('/', '.')}.${method.name}/${parametersOf(method.descriptor).length}`;
    traceMethod(file, method, listing, source, definitions[key]);
  }
}

/** What the compiler makes up, such as a constructor or an enum's `values`, is all on the line of its class. */
function isWritten({ flags, name }: Member, { instructions }: Listing, { lines }: ClassSource): boolean {
  if (flags & access.synthetic) return name.startsWith('lambda$');
  return instructions.some(({ line }) => line > 0 && !/\b(class|enum|record) /.test(lines[line - 1] ?? ''));
}

/** The name that the student knows. Static initialisers are the top level. */
function functionOf({ name: owner }: ClassFile, { name }: Member): string | undefined {
  if (name === '<init>') return owner.replace(/.*[/$]\d*/, '') || '(anonymous)';
  return name === '<clinit>' ? undefined : name.startsWith('lambda$') ? '(lambda)' : name;
}

/** The index of the call of `super(…)` or `this(…)`. Until then there is no object, and nothing is told. */
function superCallIn(instructions: Instruction[]): number {
  let unbuilt = 0;
  return instructions.findIndex(({ opcode, member }) => {
    unbuilt += opcode === op.new ? 1 : member?.name === '<init>' ? -1 : 0;
    return unbuilt < 0;
  });
}

function traceMethod(file: ClassFile, method: Member, listing: Listing, source: ClassSource, defined?: number): void {
  const built = method.name === '<init>' ? superCallIn(listing.instructions) : -1;
  const instructions = listing.instructions.slice(built + 1);
  const [first] = instructions as [Instruction];
  const self = listing.locals.find(({ name }) => name === 'this');
  const named = instructions.flatMap((item) => fieldOf(file, item, self) ?? []);
  const fields = [...new Map(named.map((field) => [field.name, field])).values()];
  const says = ({ line }: Instruction, words: RegExp): boolean => words.test(source.lines[line - 1] ?? '');
  const hook = (text: string): number[] => invoke(file.pool, hookMethod(`Tracer.${text}`));

  /** Shows the variables, and then calls `event` with their names and these facts. */
  const tell = (event: string, at: number, facts: object = {}): number[] => {
    const inScope = listing.locals.filter((local) => local !== self && local.from <= at && at < local.to);
    const own = inScope.slice(-traceLimits.variables);
    const isHidden = (name: string): boolean => own.some((other) => other.name === name);
    const outer = fields.map((field) => (isHidden(field.name) ? { ...field, name: `this.${field.name}` } : field));
    const variables = [...own, ...outer].slice(0, traceLimits.variables);
    const names = variables.map(({ name, descriptor }) => [name, descriptor]);
    return [...showAll(file, variables), ...tellHook(file, `Tracer.${event}`, { names, own: own.length, ...facts })];
  };
  const before = new Map<number, number[]>();
  const add = ({ at }: { at: number }, code: number[]): void =>
    void before.set(at, [...(before.get(at) ?? []), ...code]);
  const thrown = (event: string): number[] => [op.dup, ...hook(`${event}(Ljava/lang/Throwable;)V`)];
  const catches = new Set(listing.handlers.flatMap(({ at, isCatch }) => (isCatch && at >= first.at ? at : [])));
  for (const at of catches) add({ at }, thrown('catches'));

  // The compiler gives a line to the code for a closing brace too.
  const isBrace = (item: Instruction): boolean =>
    (item.opcode === op.goto && !says(item, /\b(break|continue|for|while)\b/)) ||
    (item.opcode === op.returnNothing && !says(item, /\breturn\b/));
  const starts = instructions.filter((item) => item.startsLine && item.isClear && !isBrace(item));
  if (!starts.includes(first) && !isBrace(first)) starts.push(first);
  for (const item of instructions) {
    const [head = Number.POSITIVE_INFINITY] = item.targets;
    if (head > item.at) continue;
    // A loop that is all on one line has no start of a line in it.
    if (!starts.some(({ at }) => within(at, head, item.at))) starts.push(item);
    // A `for` loop's counter is gone when its last test is over.
    if (!starts.some(({ at }) => at === head) && !before.has(head)) add({ at: head }, tell('sees', head));
  }
  for (const item of starts) add(item, tell('line', item.at, { line: item.line }));

  const result = resultOf(method.descriptor);
  for (const item of instructions.filter(({ opcode }) => within(opcode, op.returnValue, op.returnNothing))) {
    const value = result === 'V' ? [] : ['JD'.includes(result) ? op.dupTwo : op.dup, ...showTop(file, result)];
    add(item, [...value, ...tell('returns', item.at, { result, event: isBrace(item) ? 'end' : 'return' })]);
  }

  // Of several methods with one name and as many parameters, only the first has its line noted.
  const { line: firstLine } = listing.instructions[0] as Instruction;
  const isOverloaded = file.methods.filter(({ name }) => name === method.name).length > 1;
  const header =
    source.lines.slice(0, firstLine).findLastIndex((text) => text.includes(`${functionOf(file, method)}(`)) + 1;
  const line = (isOverloaded && header) || defined || firstLine;
  const entry = tell('begins', first.at, { file: source.path, function: functionOf(file, method), line });
  editCode(method, file.pool, {
    before,
    entry: built < 0 ? entry : undefined,
    call: (instruction, _, at) => (at === listing.instructions[built]?.at ? [...instruction, ...entry] : undefined),
    handler: { from: first.at, body: [...thrown('fails'), op.throw] },
  });
}
