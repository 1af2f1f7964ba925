const reader = require('node:readline').createInterface({ input: process.stdin });
let total = 0;
process.stdout.write('Number? ');
reader.on('line', (line) => {
  total += Number(line);
  process.stdout.write(line === '0' ? `${total}\n` : 'Number? ');
  if (line === '0') reader.close();
});
