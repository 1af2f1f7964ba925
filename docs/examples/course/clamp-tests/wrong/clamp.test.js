const assert = require('node:assert/strict');
const { test } = require('node:test');
const { clamp } = require('./clamp.js');

test('a value in the range stays', () => assert.equal(clamp(5, 1, 9), 5));
test('a small value is raised', () => assert.equal(clamp(0, 1, 9), 1));
// The fault: no test tries a large value.
