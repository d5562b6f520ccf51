// Usage: node compile.mjs FOLDER LEVEL, where FOLDER holds Pyodide and sources.zip, and LEVEL is as for python -O.
// Writes compiled.zip there, which has each module's bytecode under the name of its source.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, level] = process.argv.slice(2);
const COMPILE = `
import py_compile, zipfile
from pathlib import Path

UNDATED = py_compile.PycInvalidationMode.UNCHECKED_HASH
with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as compiled:
    for name in sources.namelist():
        Path("source").write_bytes(sources.read(name))
        py_compile.compile("source", "code", name, doraise=True, optimize=${Number(level)}, invalidation_mode=UNDATED)
        compiled.write("code", name)
`;

try {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
  // The site has no sources, so a traceback could not show the columns that these ranges record.
  const python = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  python.FS.writeFile("sources.zip", readFileSync(join(folder, "sources.zip")));
  python.runPython(COMPILE);
  writeFileSync(join(folder, "compiled.zip"), python.FS.readFile("compiled.zip"));
} catch (error) {
  // Node's own report would quote a whole line of Pyodide's minified source.
  console.error(String(error).trim());
  process.exitCode = 1;
}
