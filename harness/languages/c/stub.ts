import type { Stub } from '../../core/source/syntax.js';
import { fieldOf } from '../../core/source/tree.js';

const todo = '// Write this.';

/** `ending` is the last statement of a function that returns neither a number nor a pointer. */
const stubWith =
  (ending: (type: string) => string): Stub =>
  (definition) => {
    const type = fieldOf(definition, 'type');
    const shape = fieldOf(definition, 'declarator')?.kind;
    if (shape === 'pointer_declarator') return [todo, 'return 0;'];
    if (shape !== 'operator_cast' && (!type || type.text === 'void')) return [todo];
    const isNumber = /^(primitive_type|sized_type_specifier)$/.test(type?.kind ?? '');
    return [todo, isNumber && shape !== 'reference_declarator' ? 'return 0;' : ending(type?.text ?? '')];
  };

export const cStub = stubWith((type) => `return (${type}){0};`);
/** A reference, or a class with no default constructor, has no value to return. */
export const cppStub = stubWith(() => 'throw "Not written yet";');
