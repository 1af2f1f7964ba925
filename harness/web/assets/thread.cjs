// Makes a thread of Node's look like a page's worker, and runs a worker's script in it.
const { runInThisContext } = require('node:vm');
const { workerData } = require('node:worker_threads');

// Node loads these at first use, and needs `process` for that.
void [Response, MessageChannel, crypto, performance];
process.on('unhandledRejection', (reason) => globalThis.onunhandledrejection?.({ reason, preventDefault() {} }));
// With no `process` in sight, a runtime keeps away from the machine's files and its shell.
delete globalThis.process;
const WorkerGlobalScope = { [Symbol.hasInstance]: (value) => value === globalThis };
Object.assign(globalThis, { self: globalThis, WorkerGlobalScope, location: new URL('file:///') });
globalThis.navigator ??= { userAgent: '' };
// Pyodide finds out what WebAssembly can do by compiling small modules. host/syntax/parser.ts turns V8's own checking off.
function checked(bytes) {
  if (!WebAssembly.validate(bytes)) throw new WebAssembly.CompileError('It is not valid here.');
  return bytes;
}
const { compile, Module } = WebAssembly;
WebAssembly.compile = async (bytes) => compile(checked(bytes));
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) });

runInThisContext(workerData.script);
globalThis.onmessage({ data: workerData.greeting });
