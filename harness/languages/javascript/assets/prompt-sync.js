// Takes the place of the package prompt-sync, which edits the line itself and draws it again after each key.
module.exports = ({ sigint, eot, history } = {}) => {
  function prompt(...args) {
    const { terminal } = globalThis.__stepgrade;
    const position = args.findIndex((arg) => typeof arg === 'object' && arg !== null);
    const options = args[position] ?? {};
    const ask = position === 0 ? options.ask : args[0];
    const fallback = position === 1 ? options.value : args[1];
    if (ask) process.stdout.write(ask);
    const input = terminal.read();
    if ('signal' in input) return sigint ? process.exit(130) : null;
    if ('end' in input && eot) {
      process.stdout.write('exit\n');
      process.exit(0);
    }
    // Without `eot`, the package goes on waiting.
    if ('end' in input) terminal.hang();
    if (input.line && !('echo' in options)) history?.push(input.line);
    return input.line || fallback || '';
  }
  return Object.assign(prompt, { history: history ?? { save() {} }, hide: (ask) => prompt(ask, { echo: '' }) });
};
