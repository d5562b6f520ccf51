// Starts Python with the project on its path, in the page or in a module worker.

/** @typedef {import("pyodide").PyodideInterface} Pyodide */

/**
 * `brainware site` fills this in. The sizes are of the files as they are read, so progress stays true
 * when a server compresses them.
 * @type {{folder: string, sizes: Record<string, number>}}
 */
const BUILD = JSON.parse("BUILD");
const PYTHON = new URL(`../${BUILD.folder}/`, import.meta.url).href;
const PACKAGES = "/brainware";
const UNPACK = `
import sys, zipfile
for archive in ("/tmp/libraries.zip", "/tmp/game.zip"):
    zipfile.ZipFile(archive).extractall("${PACKAGES}")
sys.path.insert(0, "${PACKAGES}")
`;

/** A file did not arrive whole, which is no fault of the browser or the program. */
export class DownloadError extends Error {}

/**
 * @param {(loadedBytes: number, totalBytes: number) => void} [onProgress]
 * @returns {Promise<Pyodide>}
 */
export async function startPython(onProgress = () => {}) {
  const total = Object.values(BUILD.sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const count = (/** @type {number} */ bytes) => onProgress((loaded += bytes), total);
  count(0);

  /** @param {string} name */
  async function script(name) {
    const module = await import(PYTHON + name).catch((error) => {
      throw error instanceof TypeError ? new DownloadError(`The server did not send ${name}.`) : error;
    });
    count(BUILD.sizes[name]);
    return module;
  }

  const scripts = Promise.all([script("pyodide.js"), script("pyodide.asm.js")]);
  const core = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"].map((name) =>
    download(name, PYTHON, count),
  );
  const archives = [download("libraries.zip", PYTHON, count), download("game.zip", import.meta.url, count)];

  // Links are shared as the page was reached, since a host may have no index for its folder.
  const env = { BRAINWARE_PAGE: location.pathname.split("/").at(-1) ?? "" };
  // Pyodide waits for ever when a download fails, so the downloads are awaited beside it.
  const arrived = Promise.all([...core, ...archives].map((file) => file.complete));
  const [python] = await Promise.all([
    scripts.then(([loader, interpreter]) =>
      supervised(core, () => loader.loadPyodide({ indexURL: PYTHON, createPyodideModule: interpreter.default, env })),
    ),
    arrived,
  ]).catch(async (error) => {
    await arrived; // half a file does not compile either, and then the download is to blame
    throw error;
  });
  for (const { name, response } of archives) {
    python.FS.writeFile(`/tmp/${name}`, new Uint8Array(await (await response).arrayBuffer()));
  }
  python.runPython(UNPACK, { globals: python.toPy({}) });
  for (const { name } of archives) python.FS.unlink(`/tmp/${name}`);
  return python;
}

/**
 * Starts fetching a file. `response` is left unread, and `complete` settles when all of it has come.
 * @param {string} name
 * @param {string} base
 * @param {(bytes: number) => void} count
 */
function download(name, base, count) {
  const url = new URL(name, base).href;
  const response = fetch(url);
  const complete = response.then(async (answer) => {
    const reader = answer.ok && answer.clone().body?.getReader();
    if (!reader) throw new Error(`The server did not send ${name} (status ${answer.status}).`);
    let size = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      size += piece.value.length;
      count(piece.value.length);
    }
    if (size !== BUILD.sizes[name]) throw new Error(`The server sent a damaged ${name}.`);
  }).catch((error) => {
    throw new DownloadError(error.message);
  });
  return { name, url, response, complete };
}

/**
 * Pyodide fetches its own files and tells no progress, so while it loads it is handed our downloads. It
 * also waits for ever if the browser cannot run its WebAssembly, so that failure is caught on its way.
 * @param {{url: string, response: Promise<Response>}[]} downloads
 * @param {() => Promise<Pyodide>} load
 * @returns {Promise<Pyodide>}
 */
async function supervised(downloads, load) {
  const original = { fetch, instantiate: WebAssembly.instantiateStreaming };
  globalThis.fetch = (resource, options) =>
    downloads.find(({ url }) => url === String(resource))?.response.then(typed) ??
    original.fetch.call(globalThis, resource, options);
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = (source, imports) => {
        const instantiating = original.instantiate(source, imports);
        instantiating.catch(reject);
        return instantiating;
      };
      load().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = original.fetch;
    WebAssembly.instantiateStreaming = original.instantiate;
  }
}

/**
 * Browsers compile WebAssembly only under its own media type, which some servers do not know.
 * @param {Response} response
 */
function typed(response) {
  const type = "application/wasm";
  if (!response.url.endsWith(".wasm") || response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}
