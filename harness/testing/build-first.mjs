import { execaNode } from 'execa';

/** Tests of the command line and of the bundled references run the built files. Tiers that run together share a build. */
export default async function build() {
  globalThis.stepgradeBuild ??= execaNode('esbuild.config.mjs');
  await globalThis.stepgradeBuild;
}
