import type { Repair } from '../model/submission.js';
import { clip, listOf } from '../support/text.js';

const reasons: Record<Extract<Repair, { kind: 'left-out' }>['why'], string> = {
  link: 'which is a link',
  special: 'which is a link or a special file',
  outside: 'which leads outside its folder',
  compiled: 'which was compiled elsewhere',
};

export function describeRepair(repair: Repair): string {
  switch (repair.kind) {
    case 'left-out':
      return `Left out ${repair.path}, ${reasons[repair.why]}.`;
    case 'long-name':
      return `Left out ${clip(repair.path, 60)}, whose name is too long.`;
    case 'too-large':
      return `Left out ${clip(repair.path, 60)}, which is too large (${repair.mebibytes} MiB).`;
    case 'packages':
      return 'Left out node_modules, which is larger than the limit for packages.';
    case 'bad-archive':
      return `Left out ${repair.path}. ${repair.error}`;
    case 'unpacked':
      return `Unpacked ${repair.path}.`;
    case 'notebook':
      return `Graded the code cells of the notebook ${repair.path}.`;
    case 'chosen':
      return `Graded ${repair.path},${repair.byName ? ' which has the exact name,' : ''} and not ${listOf(repair.passedOver, 'or')}.`;
    case 'folder':
      return `Graded the folder ${repair.path}${repair.isAll ? '' : ', and nothing outside it'}.`;
    case 'renamed':
      return `Took ${repair.path} for ${repair.as}.`;
    case 'missing':
      return `${repair.path} is missing; graded without it.`;
    case 'marked':
      return `Read ${repair.path} in the encoding that its byte-order mark names.`;
    case 'lost-letters':
      return `Line ${repair.line} of ${repair.path} is not saved as UTF-8, so some letters were lost. Save it as UTF-8.`;
    case 'line-ends':
      return `Changed the line ends of ${repair.path} to LF.`;
    case 'worded':
      return repair.text;
  }
}
