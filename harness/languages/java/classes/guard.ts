/** The start of a method whose calls may be counted, or answered by a stand-in. */
import { access, type ClassFile, type Member } from './class-file.js';
import type { Edits } from './code.js';
import { u2 } from './constant-pool.js';
import { cast, eachLocal, hookMethod, invoke, kindOf, op, parametersOf, resultOf } from './instructions.js';

const boxes: Record<string, [box: string, unbox: string]> = {
  Z: ['java/lang/Boolean', 'booleanValue'],
  B: ['java/lang/Byte', 'byteValue'],
  C: ['java/lang/Character', 'charValue'],
  S: ['java/lang/Short', 'shortValue'],
  I: ['java/lang/Integer', 'intValue'],
  J: ['java/lang/Long', 'longValue'],
  F: ['java/lang/Float', 'floatValue'],
  D: ['java/lang/Double', 'doubleValue'],
};
const enters = hookMethod('StandIns.enters(Ljava/lang/String;Z)Z');
const answer = hookMethod('StandIns.answer(Ljava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/Object;');

export function guardOf({ pool, name: owner }: ClassFile, { flags, name, descriptor }: Member): Edits['guard'] {
  const push = (text: string): number[] => [op.pushConstant, ...u2(pool.addString(text))];
  const boxed = (type: string): number[] => {
    const [box] = boxes[type] ?? [];
    return box ? invoke(pool, { owner: box, name: 'valueOf', descriptor: `(${type})L${box};` }) : [];
  };
  const unboxed = (type: string): number[] => {
    const [box, unbox] = boxes[type] ?? [];
    if (!box || !unbox) return cast(pool, type.startsWith('L') ? type.slice(1, -1) : type);
    return [
      ...cast(pool, box),
      ...invoke(pool, { owner: box, name: unbox, descriptor: `()${type}` }, op.invokeVirtual),
    ];
  };

  const method = push(`${owner.replaceAll('/', '.')}.${name}`);
  const parameters = parametersOf(descriptor);
  const result = resultOf(descriptor);
  const isStatic = (flags & access.static) !== 0;
  const loads = eachLocal(op.load, parameters, isStatic ? 0 : 1);
  return {
    test: [...method, op.pushShort, ...u2(Number(isStatic)), ...invoke(pool, enters)],
    body: [
      ...method,
      ...push(descriptor),
      ...[op.pushShort, ...u2(parameters.length), op.newArray, ...u2(pool.addType('java/lang/Object'))],
      ...parameters.flatMap((type, index) => [
        ...[op.dup, op.pushShort, ...u2(index)],
        ...(loads[index] ?? []),
        ...boxed(type),
        op.storeInArray,
      ]),
      ...invoke(pool, answer),
      ...(result === 'V' ? [op.pop, op.returnNothing] : [...unboxed(result), op.returnValue + kindOf(result)]),
    ],
  };
}
