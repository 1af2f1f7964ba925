import type { Layout } from '../layout.js';
import { blackboard } from './blackboard.js';
import { brightspace } from './brightspace.js';
import { canvas } from './canvas.js';
import { folders } from './folders.js';
import { gradescope } from './gradescope.js';
import { moodle } from './moodle.js';

/** The first that fits at least half of a download is taken. The last fits anything. */
export const layouts: Record<string, Layout> = { gradescope, moodle, blackboard, brightspace, canvas, folders };
