// Fetches the large files that Python starts from, and counts them as they come.

/**
 * `brainware site` fills this in. The sizes are of the files as they are read, so progress stays true
 * when a server compresses them.
 * @type {{folder: string, sizes: Record<string, number>}}
 */
const BUILD = JSON.parse("BUILD");

export const PYTHON = new URL(`../${BUILD.folder}/`, import.meta.url).href;
export const totalBytes = Object.values(BUILD.sizes).reduce((sum, size) => sum + size);

/** A file did not arrive whole, which is no fault of the browser or the program. */
export class DownloadError extends Error {}

/**
 * @param {string} name
 * @param {(bytes: number) => void} count
 */
export async function importScript(name, count) {
  const module = await import(PYTHON + name).catch((error) => {
    throw error instanceof TypeError ? new DownloadError(`The server did not send ${name}.`) : error;
  });
  count(BUILD.sizes[name]);
  return module;
}

/**
 * Starts fetching a file. `response` is left unread, and `complete` settles when all of it has come.
 * @param {string} name
 * @param {string} base
 * @param {(bytes: number) => void} count
 */
export function download(name, base, count) {
  const response = fetch(new URL(name, base));

  /** @param {Response} answer */
  async function follow(answer) {
    const reader = answer.ok && answer.clone().body?.getReader();
    if (!reader) throw new Error(`The server did not send ${name} (status ${answer.status}).`);
    let size = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      size += piece.value.length;
      count(piece.value.length);
    }
    if (size !== BUILD.sizes[name]) throw new Error(`The server sent a damaged ${name}.`);
  }

  const complete = response.then(follow).catch((error) => {
    throw new DownloadError(error.message);
  });
  return { response, complete };
}

/**
 * The zip inside a pack.
 * @param {Response} pack
 */
export function inflated(pack) {
  return new Response(pack.body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}
