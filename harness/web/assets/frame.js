// Runs in a sandboxed frame, whose worker has no origin in common with the page.
async function unpack([name, gzipped]) {
  const stream = new Response(gzipped).body.pipeThrough(new DecompressionStream('gzip'));
  return [name, new Uint8Array(await new Response(stream).arrayBuffer())];
}

self.onmessage = async ({ data, ports: [control, port] }) => {
  const fail = ({ message }) => control.postMessage(message ?? 'the browser refused it');
  let worker;
  control.onmessage = () => {
    worker?.terminate();
    control.postMessage(null);
  };
  try {
    // The worker reads its script while the other parts are unpacked.
    const [, script] = await unpack(data.find(([name]) => name === 'worker.js'));
    worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
    worker.onerror = fail;
    const parts = await Promise.all(data.filter(([name]) => name !== 'worker.js').map(unpack));
    worker.postMessage({ port, parts: Object.fromEntries(parts) }, [port, ...parts.map(([, { buffer }]) => buffer)]);
  } catch (error) {
    fail(error);
  }
};
