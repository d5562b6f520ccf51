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
  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    // One byte over the limit is enough for the reader to refuse it.
    const content = await file.slice(0, bridge.largest_file + 1).arrayBuffer().catch(() => undefined);
    bridge.open_file(file.name, content && new Uint8Array(content));
    if (document.activeElement?.id !== "typed") element("picture").focus();
  }

  const picker = field("file");
  element("open").addEventListener("click", transfers.pick);
  picker.addEventListener("change", async () => {
    await open(picker.files?.[0]);
    picker.value = ""; // or the same file could not be picked twice
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
}
