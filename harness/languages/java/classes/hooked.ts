import { type FileEntry, isInsidePath } from '../../../core/model/file.js';
import { access, ClassFile } from './class-file.js';
import { editCode } from './code.js';
import { guardOf } from './guard.js';
import { redirectCall, redirectStatics } from './redirect.js';

/** The members, by their short names, that some case needs a hold on. */
export interface Holds {
  methods: Set<string>;
  fields: Set<string>;
}

export interface CompiledClass {
  /** With dots between its packages. */
  name: string;
  /** The name of its source file, without the folder. */
  source: string | undefined;
  hasMain: boolean;
  /** Whether it names this class or package, which is written with slashes. */
  uses(name: string): boolean;
  /** Its place on a class path. */
  file: FileEntry;
  /** That file with one more change, if it has room. */
  edited(edit: (file: ClassFile) => void): FileEntry;
}

/** The classes among these files. With `holds`, each is changed to work with the hook. */
export function classesIn(files: FileEntry[], holds?: Holds): CompiledClass[] {
  return files.flatMap(({ path, data }) => {
    const original = Buffer.from(data.buffer, data.byteOffset, data.length);
    const read = path.endsWith('.class') ? unlessMalformed(() => new ClassFile(original)) : undefined;
    if (!read || !isInsidePath(read.name) || read.name.startsWith('stepgrade/')) return [];
    // A class that is at the JVM's limits has no room for more, and runs as it is.
    const changed = holds && unlessMalformed(() => hook(read, holds));
    const file = { path: `${read.name}.class`, data: changed ?? data };
    return {
      name: read.name.replaceAll('/', '.'),
      source: read.source,
      hasMain: read.methods.some(({ name, descriptor }) => name === 'main' && mainTypes.includes(descriptor)),
      uses: (name) => read.pool.texts().some((text) => text.includes(name)),
      file,
      edited(edit) {
        const again = new ClassFile(original);
        const both = unlessMalformed(() => {
          edit(again);
          return holds && hook(again, holds);
        });
        return { ...file, data: both ?? file.data };
      },
    };
  });
}

const mainTypes = ['([Ljava/lang/String;)V', '()V'];

function unlessMalformed<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function hook(file: ClassFile, holds: Holds): Buffer {
  redirectStatics(file);
  for (const method of file.methods) {
    const held = holds.methods.has(method.name) && !(method.flags & access.synthetic);
    editCode(method, file.pool, {
      call: (instruction, spare) => redirectCall(file, instruction, spare),
      guard: held ? guardOf(file, method) : undefined,
    });
  }
  for (const field of file.fields) {
    // The compiler has copied a constant's value to wherever it is used, so it stays final, and the hook says so.
    const isConstant = field.attributes.some(({ name }) => name === 'ConstantValue');
    if (holds.fields.has(field.name) && !isConstant && !file.isInterface) field.flags &= ~access.final;
  }
  return file.bytes();
}
