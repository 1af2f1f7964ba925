// Starts the page's own script, which is packed like its other parts. It runs before the large ones have been read.
(async () => {
  const text = atob(document.querySelector('[data-part="page.js"]').textContent);
  const gzipped = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) gzipped[index] = text.charCodeAt(index);
  const stream = new Response(gzipped).body.pipeThrough(new DecompressionStream('gzip'));
  new Function(await new Response(stream).text())();
})().catch(({ message }) => {
  document.body.dataset.state = 'refused';
  document.getElementById('status').textContent =
    `stepgrade itself went wrong: ${message} Download the page again, and open it in a recent browser.`;
});
