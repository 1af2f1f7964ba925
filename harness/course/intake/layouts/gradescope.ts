import type { Document } from 'yaml';
import { decode } from '../../../core/support/decode.js';
import { messageOf, UsageError } from '../../../core/support/errors.js';
import { readTime } from '../../time/typed.js';
import type { Layout, Student } from '../layout.js';

const metadata = 'submission_metadata.yml';

interface Handed {
  students: Student[];
  time: string | undefined;
}

/** Ruby writes a time as 2031-03-04 09:15:00.000000000 Z. */
function isoTime(text = ''): string | undefined {
  const [, day, clock, zone = 'Z'] = /^(\S{10})[ T](\d\d:\d\d:\d\d)[.\d]* ?(Z|[+-]\d\d:\d\d)?$/.exec(text) ?? [];
  return readTime(`${day}T${clock}${zone}`).time;
}

const fieldsOf = (value: unknown): Record<string, unknown> => (typeof value === 'object' ? { ...value } : {});
const textIn = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

function dataOf(document: Document): unknown {
  try {
    if (document.errors[0]) throw document.errors[0];
    return document.toJS({ maxAliasCount: -1 });
  } catch (error) {
    throw new UsageError(`${metadata} cannot be read: ${messageOf(error)}\nExport the submissions again.`);
  }
}

async function submissionsByFolder(text: string): Promise<Map<string, Handed>> {
  const { parseAllDocuments } = await import('yaml');
  const result = new Map<string, Handed>();
  const taken = new Set<string>();
  // Everything is read as text, so that the id 0001 keeps its zeros.
  for (const document of parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' })) {
    for (const [folder, facts] of Object.entries(fieldsOf(dataOf(document)))) {
      const { ':submitters': submitters, ':created_at': time } = fieldsOf(facts);
      const students = (Array.isArray(submitters) ? submitters : []).map((submitter): Student => {
        const [name = '', sid, email] = [':name', ':sid', ':email'].map((key) => textIn(fieldsOf(submitter)[key]));
        const own = [sid, email].filter((id): id is string => Boolean(id) && !/^(~|null)$/.test(String(id)));
        const id = [...own, `${folder}-${taken.size}`].find((choice) => !taken.has(choice)) as string;
        taken.add(id);
        const kind = id === email ? 'email' : id === sid ? 'number' : 'anonymous';
        const address = own.find((other) => other === email);
        return { id, kind, name, email: address, aliases: own.filter((other) => other !== id) };
      });
      if (students.length > 0) result.set(folder, { students, time: isoTime(textIn(time)) });
    }
  }
  return result;
}

export const gradescope: Layout = {
  title: 'a Gradescope export',
  async open(entries) {
    const file = entries.find(({ path }) => path === metadata);
    if (!file) return () => undefined;
    const submissions = await submissionsByFolder(decode(await file.read()));
    // A submitter whose folder is missing still gets a row.
    for (const folder of submissions.keys()) entries.push({ ...file, path: `${folder}/`, size: 0 });
    return (path) => {
      if (path === metadata) return { students: [], path };
      const [, folder = '', rest = ''] = /^([^/]+)\/(.*)$/s.exec(path) ?? [];
      const found = submissions.get(folder);
      return found && { students: found.students, path: rest, attempt: { label: folder, time: found.time } };
    };
  },
};
