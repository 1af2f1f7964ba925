import { expect } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, tryPython, verdictOf } from '../testing/programs.js';
import { testWith } from '../testing/tools.js';

const saved = { call: 'save()', filesAfter: { 'n.txt': 'hi' } };
const started = { call: 'serve()', returns: 1 };

const python = `import threading, time
def later():
    time.sleep(5)
    with open('n.txt', 'w') as file: file.write('hi')
def save(): threading.Thread(target=later).start()
def tick():
    while not time.sleep(1): print('tick' * 10)
def serve():
    threading.Thread(target=tick).start()
    threading.Thread(target=threading.Event().wait).start()
    return 1
`;
const java = `import java.nio.file.*;
public class Main {
    static void start(java.util.concurrent.Callable<?> work) { new Thread(new java.util.concurrent.FutureTask<>(work)).start(); }
    static void save() { start(() -> { Thread.sleep(5000); return Files.writeString(Path.of("n.txt"), "hi"); }); }
    static int serve() { start(() -> new java.util.concurrent.SynchronousQueue<>().take()); return 1; }
}`;
const javascript = `function save() { setTimeout(() => require('fs').writeFile('n.txt', 'hi', () => {}), 5000); }
function serve() { setInterval(() => {}, 1000); return 1; }`;

for (const [language, main, tool, source] of [
  ['python', 'main.py', 'python3', python],
  ['java', 'Main.java', 'javac', java],
  ['javascript', 'main.js', 'node', javascript],
]) {
  testWith(tool)(`in ${language}, work that a call sets going is waited for, unless it never ends`, async () => {
    const result = await gradeFiles(assignmentWith({ language, main }, [saved, started]), { [main]: source });
    expect(casesOf(result).map(verdictOf)).toEqual(['passed', 'passed']);
  });
}

testWith('python3')('a file that was not written is not said to lack a line', async () => {
  const [item] = await tryPython(`def save(): open('m.txt', 'w').write('hi')`, [saved]);
  expect(item.message).toMatch(/^Afterwards there is no file named n\.txt\./);
});

testWith('python3')('time that is up after some repeats is not blamed on one call', async () => {
  const source = `import random\ndef roll():\n    face = random.randint(1, 6)\n    while face == 3: pass\n    return face`;
  const [item] = await tryPython(source, [{ call: 'roll()', outcomes: [1, 2, 3, 4, 5, 6] }]);
  expect(item.message).toMatch(/^This case calls roll 128 times, and the time was up/);
});
