import { execaNode } from 'execa';

/** Tests of the command line and of the bundled references run the built files. */
export default async function build() {
  await execaNode('esbuild.config.mjs');
}
