import { describe } from 'vitest';
import { testBasics } from './testing/basics.js';
import { testCalls } from './testing/calls.js';
import { testLoading } from './testing/loading.js';
import { testTracing } from './testing/tracing.js';
import { testWorld } from './testing/world.js';

const python = { python: 'python3' };

describe('basics', () => testBasics(python));
describe('loading', () => testLoading(python));
describe('calls', () => testCalls(python));
describe('tracing', () => testTracing(python));
describe('world', () => testWorld(python));
