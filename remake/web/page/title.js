// The tab's title, which calls the visitor back while the tab is hidden.

/** @import {Update} from "./types.js" */

const shown = { heading: "", alert: "" };

function write() {
  const call = document.hidden && shown.alert ? `${shown.alert}! ` : "";
  if (shown.heading) document.title = `${call}${shown.heading} - Brainware`;
}

document.addEventListener("visibilitychange", write);

/** @param {Update} update */
export function showTitle({ heading, alert }) {
  if (heading === undefined && alert === undefined) return;
  shown.heading = heading ?? shown.heading;
  shown.alert = alert ?? shown.alert;
  write();
}
