/** Why a statement cannot be run, from what the program declares. */
import type { Invocation, Statement } from '../../../core/model/job.js';
import type { Fault } from '../../../core/model/recording.js';
import { buildFault } from '../../../host/process/build.js';
import type { Declared } from '../debug/debug-info.js';
import type { Dialect } from './dialect.js';
import type { Shape } from './shapes.js';
import { isBuiltIn } from './statements.js';
import { childrenOf, isConstant, isPublic, signatureOf, typeOf } from './types.js';

const withoutArguments = (name: string): string => name.replace(/<.*>$/, '');
const lastPart = (name: string): string => withoutArguments(name).replace(/.*\./, '');
const isFunction = ({ entry }: Declared): boolean => entry.tag === 'function' && !entry.isArtificial;
const hasBody = ({ entry }: Declared): boolean => entry.start !== undefined;
export const because = (message: string): Fault => buildFault([{ message }], '');

export class Callees {
  private readonly declared: Declared[];
  private readonly late: Declared[];

  /** `late` is what only the driver's build made, such as a template's instance. `lacking` is what it did not find. */
  constructor(
    private readonly dialect: Dialect,
    late: Declared[],
    private readonly lacking: string[],
  ) {
    // The driver's build records a function by its last name only, so the first build is asked for the full one.
    const inFull = (item: Declared): Declared => {
      const isSame = ({ name, at }: Declared): boolean =>
        at.file === item.at.file && at.line === item.at.line && lastPart(name) === lastPart(item.name);
      return { ...item, name: dialect.declared.find(isSame)?.name ?? item.name };
    };
    this.late = late.filter(isFunction).map(inFull);
    this.declared = [...dialect.declared, ...this.late];
  }

  private isClass(name: string): boolean {
    const isType = (item: Declared): boolean =>
      item.name === name && ['class', 'typedef'].includes(item.entry.tag ?? '');
    return this.dialect.isCpp && this.declared.some(isType);
  }

  /** Whether it is called on a variable, which may also be one of the library's, as in v.size(). */
  private isMethod({ callee }: Invocation, call: Statement[]): boolean {
    const [root, ...rest] = callee.split('.');
    const isGlobal = this.declared.some(({ name, entry }) => name === root && entry.tag === 'variable');
    return rest.length > 0 && (isGlobal || call.some(({ target }) => target === root));
  }

  /** The functions that a call may mean, those with a body first. */
  private candidates(statement: Invocation, call: Statement[]): Declared[] {
    const { callee } = statement;
    const maker = call.find(({ target }) => target === callee.replace(/\.[^.]*$/, ''));
    const isMethod = this.isMethod(statement, call);
    const owner = maker && 'callee' in maker ? maker.callee : '';
    const wanted = `${isMethod ? owner : callee}${isMethod || this.isClass(callee) ? `.${lastPart(callee)}` : ''}`;
    const functions = this.declared.filter(isFunction);
    const exact = functions.filter(({ name }) => withoutArguments(name) === wanted);
    const found =
      exact.length > 0 || !isMethod ? exact : functions.filter(({ name }) => name.endsWith(`.${lastPart(callee)}`));
    return [...found.filter(hasBody), ...found.filter((item) => !hasBody(item))];
  }

  private missing(name: string): Fault {
    const known = this.declared.filter((item) => (isFunction(item) && hasBody(item)) || item.entry.tag === 'class');
    const defined = new Map(known.map((item) => [lastPart(item.name), { name: lastPart(item.name), at: item.at }]));
    return {
      kind: 'missing',
      name: lastPart(name),
      defined: [...defined.values()].filter((item) => item.name !== lastPart(name)),
    };
  }

  definitionOf(statement: Statement, call: Statement[]): Declared['at'] | undefined {
    return 'callee' in statement ? this.candidates(statement, call)[0]?.at : undefined;
  }

  /** What would compile, and yet must not pass: the library's function of the same name, or a private one. */
  forbids(statement: Statement, call: Statement[]): Fault | undefined {
    if (!('callee' in statement) || isBuiltIn(statement, this.dialect)) return undefined;
    const { callee } = statement;
    const found = this.candidates(statement, call);
    const [first] = found;
    const isMember = this.isClass(callee) || this.isMethod(statement, call);
    const isWritten =
      found.some(hasBody) ||
      this.late.some((item) => hasBody(item) && withoutArguments(item.name) === lastPart(callee));
    if (!isWritten && (!isMember || this.lacking.includes(first?.name ?? ''))) return this.missing(callee);
    if (!first || found.some(({ entry }) => isPublic(entry))) return undefined;
    return buildFault(
      [{ message: `${lastPart(callee)} is private, so it cannot be called from outside`, at: first.at }],
      '',
    );
  }

  /** Why the shape's variables cannot be set, if that can be seen beforehand. */
  forbidsVariables({ variables }: Shape): Fault | undefined {
    for (const name of variables) {
      const found = this.declared.find(
        (item) => item.entry.tag === 'variable' && `${name}.`.startsWith(`${item.name}.`),
      );
      if (!found) return because(`there is no global variable named ${name}`);
      if (isConstant(typeOf(found.entry))) return because(`${name} is const, so this case cannot set it`);
    }
    return undefined;
  }

  /** For a statement that was found not to fit when it was compiled or run. */
  explain(statement: Statement, call: Statement[]): Fault {
    if (!('callee' in statement)) {
      const names = ['name' in statement && statement.name, statement.target?.includes('.') && statement.target];
      return because(`${names.filter(Boolean).join(' or ')} does not exist, or has another type than this case needs`);
    }
    const { callee, args } = statement;
    if (isBuiltIn(statement, this.dialect))
      return because(`this case needs ${{ str: 'operator<<', len: 'size()' }[callee] ?? 'operator=='} for the class`);
    const found = this.candidates(statement, call).filter((item) => !this.late.includes(item));
    const countOf = ({ entry }: Declared): number => childrenOf(entry, 'parameter').length;
    const best = found.find((item) => countOf(item) === args.length) ?? found[0];
    const exists = this.isClass(callee) || this.late.some(({ name }) => withoutArguments(name) === lastPart(callee));
    if (!best)
      return exists ? because(`${callee} cannot take the arguments that this case gives it`) : this.missing(callee);
    const name = lastPart(callee);
    const signature = countOf(best) === args.length ? signatureOf(name, best.entry) : undefined;
    return { kind: 'parameters', name, given: args.length, accepts: countOf(best), signature, at: best.at };
  }
}
