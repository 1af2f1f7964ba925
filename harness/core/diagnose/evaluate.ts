/** Works out simple expressions from a trace's variables. It runs nothing, and gives undefined wherever it is not sure. */
import { fits, numberIn } from '../compare/values.js';
import type { TraceStep } from '../model/trace.js';
import type { Value } from '../model/value.js';
import type { TreeNode } from '../source/tree.js';
import { ownValue } from '../support/lists.js';
import { converted, floatOf, textMethod } from './built-ins.js';
import type { Outline, Part } from './outline.js';

export type Variables = TraceStep['variables'];
type Known = Value | undefined;
type Node = TreeNode | undefined;

export const has = <Key extends string>(value: unknown, key: Key): value is Extract<Value, Record<Key, unknown>> =>
  typeof value === 'object' && value !== null && key in value;

/** Of a list, a tuple or a string. */
export function itemsOf(value: Known): Value[] | undefined {
  if (typeof value === 'string') return [...value];
  return Array.isArray(value) ? value : has(value, '$tuple') ? value.$tuple : undefined;
}

export const membersOf = (value: Known): Value[] | undefined =>
  has(value, '$set') ? value.$set : has(value, '$map') ? value.$map.map(([key]) => key) : itemsOf(value);

export function numberOf(value: Known): number | undefined {
  const number = value === undefined ? undefined : numberIn(value);
  return number === undefined ? undefined : Number(number);
}

/** Also of a text that spells a number. */
export function asNumber(value: Known): number | undefined {
  if (typeof value !== 'string') return numberOf(value);
  return value.trim() && Number.isFinite(Number(value)) ? Number(value) : undefined;
}

export const isWhole = (value: Known): value is number => Number.isInteger(value);
/** 2 is equal to 2.0. */
export const isEqual = (a: Known, b: Known): boolean => a !== undefined && b !== undefined && fits(a, b, 1);

const arithmetic: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '**': (a, b) => a ** b,
  '/': (a, b) => a / b,
  '//': (a, b) => Math.floor(a / b),
  // Languages differ on the sign of a remainder.
  '%': (a, b) => (a >= 0 && b > 0 ? a % b : Number.NaN),
};

export const orderings: Record<string, <T>(a: T, b: T) => boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export function combine(operator: string, left: Known, right: Known): Known {
  if (left === undefined || right === undefined) return undefined;
  const [a, b] = [numberOf(left), numberOf(right)];
  const areTexts = typeof left === 'string' && typeof right === 'string';
  if (operator === '==' || operator === '!=') return isEqual(left, right) === (operator === '==');
  if (operator === 'in' || operator === 'not in') {
    const isIn = areTexts ? right.includes(left) : membersOf(right)?.some((item) => isEqual(item, left));
    return isIn === undefined ? undefined : isIn === (operator === 'in');
  }
  if (a === undefined || b === undefined) {
    if (areTexts) return operator === '+' ? left + right : ownValue(orderings, operator)?.(left, right);
    return operator === '+' && Array.isArray(left) && Array.isArray(right) ? [...left, ...right] : undefined;
  }
  const areWhole = isWhole(left) && isWhole(right);
  const result = operator === 'div' ? (areWhole ? Math.trunc(a / b) : a / b) : ownValue(arithmetic, operator)?.(a, b);
  if (result === undefined) return ownValue(orderings, operator)?.(a, b);
  if (!Number.isFinite(result)) return undefined;
  return areWhole ? result + 0 : floatOf(result);
}

/** The values of expressions at one moment of a run. `given` has those that the run showed, such as what a call returned. */
export class Evaluator {
  constructor(
    private readonly outline: Outline,
    readonly variables: Variables,
    private readonly given: ReadonlyMap<Node, Value> = new Map(),
  ) {}

  /** As if this variable had another value. */
  with(name: string, value: Value): Evaluator {
    return new Evaluator(this.outline, { ...this.variables, [name]: { text: '', type: '', value } });
  }

  /** As if these expressions had this value. */
  supposing(nodes: TreeNode[], value: Value): Evaluator {
    const supposed = nodes.map((node) => [node, value] as const);
    return new Evaluator(this.outline, this.variables, new Map([...this.given, ...supposed]));
  }

  seen(node: Node): Variables[string] | undefined {
    const member = this.outline.as(node, 'member');
    if (member?.of?.text !== 'this') return ownValue(this.variables, this.outline.nameOf(node) ?? '');
    const field = ownValue(this.variables, member.name);
    return ownValue(this.variables, `this.${member.name}`) ?? (field?.outer ? field : undefined);
  }

  lengthOf(node: Node): number | undefined {
    return this.seen(node)?.length ?? membersOf(this.valueOf(node))?.length;
  }

  valueOf(node: Node): Known {
    const part = this.outline.read(node);
    if (this.given.has(part?.node)) return this.given.get(part?.node);
    switch (part?.is) {
      case 'name':
        return this.seen(node)?.value;
      case 'literal':
        return part.value;
      case 'items': {
        const items = part.items.map((item) => this.valueOf(item));
        if (!items.every((item) => item !== undefined)) return undefined;
        return part.type === 'list' ? items : { $tuple: items };
      }
      case 'length':
        return this.lengthOf(part.of);
      case 'index':
        return this.itemOf(part);
      case 'member': {
        const owner = this.valueOf(part.of);
        return has(owner, '$object') ? ownValue(owner.fields, part.name) : this.seen(node)?.value;
      }
      case 'unary': {
        const operand = this.valueOf(part.operand);
        if (part.operator === 'not') return typeof operand === 'boolean' ? !operand : undefined;
        return part.operator === '-' ? combine('-', 0, operand) : undefined;
      }
      case 'binary': {
        const left = this.valueOf(part.left);
        if (part.operator !== 'and' && part.operator !== 'or')
          return combine(part.operator, left, this.valueOf(part.right));
        if (typeof left !== 'boolean') return undefined;
        return left === (part.operator === 'or') ? left : this.valueOf(part.right);
      }
      case 'call':
        return this.resultOf(part);
      default:
        return undefined;
    }
  }

  /** The place, counted from the start, that an index stands for. It may lie outside. */
  placeOf({ of, index }: Pick<Part<'index'>, 'of' | 'index'>): number | undefined {
    const [place, length] = [this.valueOf(index), this.lengthOf(of)];
    if (!isWhole(place) || length === undefined || has(this.valueOf(of), '$map')) return undefined;
    return place < 0 && this.outline.language.indexesFromEnd ? place + length : place;
  }

  private itemOf(part: Part<'index'>): Known {
    const [owner, key] = [this.valueOf(part.of), this.valueOf(part.index)];
    if (has(owner, '$map')) return owner.$map.find(([other]) => isEqual(other, key))?.[1];
    return itemsOf(owner)?.[this.placeOf(part) ?? -1];
  }

  private resultOf({ name, of, args }: Part<'call'>): Known {
    if (this.outline.definitionOf(name) || (!of && Object.hasOwn(this.variables, name))) return undefined;
    const [owner, values] = [this.valueOf(of), args.map((arg) => this.valueOf(arg))];
    if (typeof owner === 'string') return textMethod(name, owner, values);
    const [argument] = values;
    if (values.length !== 1 || argument === undefined) return undefined;
    if (of && name === 'count') return itemsOf(owner)?.filter((item) => isEqual(item, argument)).length;
    if (typeof argument === 'string') return converted(name, argument);
    const numbers = itemsOf(argument);
    if (of || !numbers?.length || !numbers.every(isWhole)) return undefined;
    if (name === 'sum') return numbers.reduce((sum, number) => sum + number);
    return name === 'max' || name === 'min' ? Math[name](...numbers) : undefined;
  }
}
