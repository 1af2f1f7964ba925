/** Writes the function that runs one shape. The names that it uses are in assets/calls. */
import type { Argument, Invocation, Statement } from '../../../core/model/job.js';
import type { Value } from '../../../core/model/value.js';
import { type Dialect, isIdentifier } from './dialect.js';
import { naturalType, type Shape } from './shapes.js';

const quoted = (text: string): string => JSON.stringify(text);
const refuse = '(sg_refuse(), sg_nothing)';

/** The callees that every language with objects has, unless the program has a function of that name. */
export const isBuiltIn = ({ callee, args }: Invocation, { declared }: Dialect): boolean =>
  callee === '==' ||
  (['str', 'len'].includes(callee) && args.length === 1 && !declared.some(({ name }) => name === callee));

class Writer {
  /** The pointer that holds each variable of the call. */
  private readonly variables = new Map<string, string>();

  constructor(private readonly dialect: Dialect) {}

  /** Splits a dotted name into the variable that it starts from, and the way on from there. */
  private rootOf(name: string): { pointer: string; path: string[] } | undefined {
    const parts = name.split('.');
    const own = this.variables.get(parts[0] as string);
    if (own) return { pointer: own, path: parts.slice(1) };
    const isVariable = (root: string): boolean =>
      this.dialect.declared.some(
        ({ name: known, entry }) =>
          known === root && (entry.tag === 'variable' || (entry.tag === 'member' && entry.isDeclaration)),
      );
    const count = parts.findIndex((_, index) => isVariable(parts.slice(0, index + 1).join('.'))) + 1;
    const global = count > 0 && this.dialect.reach(parts.slice(0, count).join('.'));
    return global ? { pointer: `&${global}`, path: parts.slice(count) } : undefined;
  }

  private place(name: string): string {
    const root = this.rootOf(name);
    if (!root) return this.dialect.reach(name) ?? refuse;
    const step = (owner: string, part: string): string => {
      if (/^\d+$/.test(part)) return `${owner}[${Number(part)}]`;
      return isIdentifier(part) ? `SG_FIELD(${owner}, ${this.dialect.field(part)})` : refuse;
    };
    return root.path.reduce(step, `stepgrade::held(${root.pointer})`);
  }

  private operand(argument: Argument, statement: number, index: number): string {
    if ('name' in argument) return this.place(argument.name);
    const type = this.dialect.isCpp ? naturalType(argument.value as Value) : 'stepgrade::absent';
    return `stepgrade::literal<${type}>(sg_literal(${statement}, ${index}))`;
  }

  /** The arguments are in `names`. */
  private invocation(call: Invocation, names: string[]): string {
    const attempt = (finder: string, caller: string, self: string): string =>
      `stepgrade::attempt(${['stepgrade::rank<3>()', finder, `SG_CALLER(${caller})`, self, ...names].join(', ')})`;
    const [first] = names;
    if (call.callee === '==')
      return attempt('0', '(... == stepgrade::object(sg_arguments)) ? true : false', 'sg_nothing');
    if (isBuiltIn(call, this.dialect)) {
      if (call.callee === 'len') return `stepgrade::length(stepgrade::rank<3>(), stepgrade::object(${first}))`;
      const text = `stepgrade::text(stepgrade::rank<3>(), stepgrade::object(stepgrade::natural(${first})))`;
      return this.dialect.isCpp ? text : refuse;
    }
    const [, owner = '', method = ''] = /^(.*)\.(.*)$/.exec(call.callee) ?? [];
    if (owner && this.rootOf(owner)) {
      if (!isIdentifier(method)) return refuse;
      const member = this.dialect.field(method);
      const self = this.dialect.isCpp ? `stepgrade::natural(${this.place(owner)})` : this.place(owner);
      const finder = `SG_FINDER(&stepgrade::plain<decltype(sg_self)>::${member})`;
      return attempt(finder, `sg_self.${member}(SG_ARGUMENTS)`, `stepgrade::object(${self})`);
    }
    const callee = this.dialect.reach(call.callee);
    if (!callee) return refuse;
    const isType = this.dialect.declared.some(
      ({ name, entry: { tag } }) => name === call.callee && (tag === 'class' || tag === 'typedef'),
    );
    if (!isType || !this.dialect.isCpp)
      return attempt(`SG_FINDER(&${callee})`, `${callee}(SG_ARGUMENTS)`, 'sg_nothing');
    // The object is made where it stays, as many a class cannot be copied safely.
    return attempt('0', `*stepgrade::construct<${callee}>(stepgrade::rank<1>(), SG_ARGUMENTS)`, 'sg_nothing');
  }

  inspect(names: string[]): string {
    const lines = names.map((name) => {
      const root = this.rootOf(name);
      return root
        ? `sg_inspect(${quoted(name)}, ${quoted(root.path.join('.'))}, stepgrade::value_at(${root.pointer}));`
        : '';
    });
    return lines.join(' ');
  }

  variable(name: string): string {
    return `stepgrade::load(${this.place(name)}, sg_variable(${quoted(name)}));`;
  }

  statement(statement: Statement, index: number): string {
    const operands = 'callee' in statement ? statement.args : [statement];
    const names = operands.map((_, position) => `sg_argument${position}`);
    const bindings = operands.map(
      (operand, position) =>
        `auto &&${names[position]} = ${this.operand(operand, index, 'callee' in statement ? position : -1)};`,
    );
    const { target, check } = statement;
    const value = 'callee' in statement ? this.invocation(statement, names) : 'stepgrade::copy(sg_argument0)';
    const body = target?.includes('.')
      ? `auto &&sg_value = ${value}; stepgrade::assign(${this.place(target)}, sg_value);`
      : `return ${value};`;
    const action = `[&]() -> decltype(auto) { ${bindings.join(' ')} ${body} }`;
    const [result, raised] = [`sg_result${index}`, `sg_raised${index}`];
    const kept =
      check && this.dialect.isCpp ? `stepgrade::guarded(${raised}, ${action})` : `stepgrade::keep(${action})`;
    if (target && !target.includes('.')) this.variables.set(target, result);
    const report = check ? `${this.inspect(check.inspect)} sg_checked(stepgrade::value_at(${result}), ${raised});` : '';
    return `sg_statement(${index}); sg_json *${raised} = nullptr; auto *${result} = ${kept}; ${report}`;
  }
}

/** One line for each statement, after a first line, so that an error's line tells its statement. */
export function shapeFunction(name: string, { call = [], variables, inspect }: Shape, dialect: Dialect): string {
  const writer = new Writer(dialect);
  const start = `static void ${name}() { stepgrade::absent sg_nothing; ${variables.map((item) => writer.variable(item)).join(' ')}`;
  const lines = call.map((statement, index) => writer.statement(statement, index));
  const last = `sg_result${call.length - 1}`;
  const end =
    call.length > 0 ? `if (${last}) sg_returned(stepgrade::value_at(${last})); ${writer.inspect(inspect)}` : '';
  return [start, ...lines, `${end} }`].join('\n');
}
