import type { Cause } from '../../model/cause.js';
import type { Location } from '../../model/location.js';
import type { Scene } from '../scene.js';

/** `at` is the line at fault, where the cause has one. */
export interface Found {
  cause: Cause;
  at?: Location | undefined;
  /** Where the cause shows, if the fault may lie elsewhere. The line of a small edit outranks it. */
  near?: Location | undefined;
}

/** Gives its cause only where the evidence supports it. `all` are the program's shown failures, this one too. */
export type Finder = (scene: Scene, all: Scene[]) => Found | undefined;
