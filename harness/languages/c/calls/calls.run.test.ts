import { expectCalls } from '../../../testing/c-calls.js';
import { testWith } from '../../../testing/tools.js';

const test = testWith('cc', 'c++');

test('C functions are called with their own types, in a file with no main', () => expectCalls('c', 'functions.c'));
test('C++ functions and classes are called as the compiler resolves them', () => expectCalls('cpp', 'classes.cpp'));
