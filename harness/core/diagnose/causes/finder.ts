import type { Cause } from '../../model/cause.js';
import type { Location } from '../../model/location.js';
import type { Scene } from '../why.js';

/** `at` is the line at fault, where the cause has one. */
export interface Found {
  cause: Cause;
  at?: Location | undefined;
}

/** Gives its cause only where the evidence supports it. */
export type Finder = (scene: Scene) => Found | undefined;
