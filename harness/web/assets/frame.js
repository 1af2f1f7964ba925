// Runs in a sandboxed frame, whose worker has no origin in common with the page.
self.onmessage = ({ data: { script, greeting }, ports }) => {
  const [control] = ports;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
  worker.onerror = ({ message }) => control.postMessage(message ?? 'the browser refused it');
  worker.postMessage(greeting, [greeting.port]);
  control.onmessage = () => {
    worker.terminate();
    control.postMessage(null);
  };
};
