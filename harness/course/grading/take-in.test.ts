import { expect, test } from 'vitest';
import { describeRepair } from '../../core/feedback/repairs.js';
import { textFile } from '../../core/model/file.js';
import { scratch } from '../../testing/scratch.js';
import { Store } from '../folder/store.js';
import { workIn } from './take-in.js';

test('work is named by its files, and keeps the name and the sentences that 1.1.0 gave it', () => {
  const store = new Store(scratch());
  const uploadOf = (text, repairs) => ({ files: [textFile('a.zip/main.py', text)], repairs });
  const unpacked = [{ kind: 'unpacked', path: 'a.zip' }];
  const old = { work: 'old-name' };
  const nameOf = (upload, earlier = []) => workIn(upload, 'student-01', earlier, store);
  expect(nameOf(uploadOf('1', unpacked))).toBe(nameOf(uploadOf('1', [])));

  store.saveUpload('student-01', old, uploadOf('1', ['Unpacked a.zip.']));
  expect(nameOf(uploadOf('1', unpacked), [old])).toBe('old-name');
  expect(nameOf(uploadOf('2', unpacked), [old])).toBe(nameOf(uploadOf('2', [])));
  expect(store.upload('student-01', old).repairs.map(describeRepair)).toEqual(['Unpacked a.zip.']);
});
