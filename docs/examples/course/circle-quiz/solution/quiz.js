const readlineSync = require('readline-sync');

const radius = Math.floor(Math.random() * 8) + 2;
const area = Math.PI * radius ** 2;
const guess = Number(readlineSync.question(`What is the area of a circle of radius ${radius}? `));
const verdict = Math.abs(guess - area) <= 1 ? 'That is close.' : 'That is far off.';
console.log(`${verdict} The area is ${area.toFixed(1)}.`);
