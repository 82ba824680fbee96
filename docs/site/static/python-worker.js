// Loads Pyodide, NumPy and the checker from the site's own python/ folder, then judges each job.
const FOLDER = new URL("../python/", import.meta.url);
const plainFetch = fetch;
let started;

// Pyodide reports no progress, and waits for ever if its WebAssembly does not arrive.
function watchDownloads(totalBytes) {
  let bytes = 0;
  self.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
      const reader = response.clone().body.getReader();
      for (let chunk; (chunk = (await reader.read()).value); ) {
        postMessage({ loaded: (bytes += chunk.length) / totalBytes });
      }
      return response;
    } catch {
      postMessage({ failed: true });
      return new Promise(() => {}); // the page ends this worker
    }
  };
}

async function start() {
  postMessage({ loaded: 0 });
  const { totalBytes, wheel } = await (await fetch(new URL("contents.json", FOLDER))).json();
  watchDownloads(totalBytes);
  const { loadPyodide } = await import(new URL("pyodide.mjs", FOLDER));
  const [python, checker] = await Promise.all([
    loadPyodide({ packages: [new URL(wheel, FOLDER).href] }),
    fetch(new URL("checker.zip", FOLDER)).then((response) => response.arrayBuffer()),
  ]);
  self.fetch = plainFetch;
  python.unpackArchive(checker, "zip");
  return python.pyimport("in_browser").verdict_as_json;
}

onmessage = async ({ data: { id, code, given } }) => {
  try {
    const judge = await (started ??= start());
    postMessage({ running: true });
    postMessage({ verdict: JSON.parse(judge(id, code, given)) });
  } catch (error) {
    console.error(error);
    postMessage({ failed: true });
  }
};
