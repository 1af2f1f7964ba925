/** The script of the grader's worker. */
import { expose } from 'comlink';
import { Session } from './session.js';

expose(Session);
