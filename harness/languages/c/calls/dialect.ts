import type { Declared } from '../debug/debug-info.js';

/** How the driver, which is C++ for both languages, reaches what the program declares. */
export interface Dialect {
  isCpp: boolean;
  declared: Declared[];
  /** The expression for a function, a variable, an enumerator or a class. Undefined if the program surely has none. */
  reach(name: string): string | undefined;
  field(name: string): string;
  /** What must come before the shapes, once `reach` has been given every name. Each piece can be done without. */
  pieces(): string[];
}

export const isIdentifier = (name: string): boolean => /^[\p{L}_$][\p{L}\d_$]*$/u.test(name);

/** The specialisations of `described` in assets/calls/values.hpp. */
function description(type: string, title: string, parameters: string, visits: [string, string][]): string {
  const body = visits.map(([label, value]) => `sg_visit(${JSON.stringify(label)}, ${value});`).join(' ');
  return `namespace stepgrade { template <> struct described<${type}> { static const char *sg_title() { return ${JSON.stringify(title)}; } static void sg_each(${parameters}) { ${body} } }; }`;
}

export function describeClass(type: string, title: string, fields: [string, string][]): string {
  const visits = fields.map(([label, field]): [string, string] => [label, `sg_self.${field}`]);
  return description(type, title, 'Self &sg_self, Visitor sg_visit', visits).replace(
    'static void',
    'template <class Self, class Visitor> static void',
  );
}

export const describeEnum = (type: string, title: string, members: [string, string][]): string =>
  description(type, title, 'Visitor sg_visit', members).replace('static void', 'template <class Visitor> static void');
