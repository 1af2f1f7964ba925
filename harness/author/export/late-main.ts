/** The entry point of dist/late.js, which run_autograder gives three files. It rewrites the last. */
import { readFileSync, writeFileSync } from 'node:fs';
import { type BundlePolicy, type Results, withLatePolicy } from './late-results.js';

const [policy = '', metadata = '', results = ''] = process.argv.slice(2);
const read = (path: string): unknown => JSON.parse(readFileSync(path, 'utf8'));

function readMetadata(): unknown {
  try {
    return read(metadata);
  } catch {
    return undefined;
  }
}

const final = withLatePolicy(read(results) as Results, read(policy) as BundlePolicy, readMetadata());
writeFileSync(results, `${JSON.stringify(final, null, 2)}\n`);
