// Real files: downloaded, picked or dropped.

import { element, field } from "./elements.js";

/** @import {Bridge, PythonBytes} from "./types.js" */

const DOWNLOAD_MS = 60_000; // a browser may first ask where to put the file

export const transfers = {
  /**
   * @param {string} name
   * @param {PythonBytes} data
   */
  download(name, data) {
    const href = URL.createObjectURL(new Blob([data.toJs()], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  },

  pick() {
    field("file").click();
  },
};

/** @param {Bridge} bridge */
export function listenForFiles(bridge) {
  /** @param {File[]} files */
  async function open(files) {
    if (!files.length) return;
    const contents = [];
    for (const file of files) {
      // One byte over the limit is enough for the reader to refuse it.
      contents.push(await file.slice(0, bridge.largest_file + 1).arrayBuffer().catch(() => undefined));
    }
    // All in one go, so that another drop cannot come between them.
    for (const [place, content] of contents.entries())
      bridge.open_file(files[place].name, content && new Uint8Array(content), place < files.length - 1);
    if (document.activeElement?.id !== "typed") element("picture").focus();
  }

  const picker = field("file");
  element("open").addEventListener("click", transfers.pick);
  picker.addEventListener("change", async () => {
    await open([...(picker.files ?? [])]);
    picker.value = ""; // or the same file could not be picked twice
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open([...event.dataTransfer.files]);
  });
}
