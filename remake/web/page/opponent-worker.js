// A second Python, in which the computer thinks without holding up the picture.

import { settle, startPython } from "./python.js";

const loading = startPython().then((python) => {
  const module = python.pyimport("remake.web.opponent");
  settle(python);
  return module;
});
/** @type {Map<number, {hear: (line: string) => string | undefined, destroy: () => void}>} */
const thinkers = new Map();

// A message with no line ends its game. Those that come during loading wait, and keep their order.
addEventListener("message", async ({ data: { game, opponent, line } }) => {
  const module = await loading;
  if (line === undefined) {
    thinkers.get(game)?.destroy();
    thinkers.delete(game);
    return;
  }
  if (!thinkers.has(game)) thinkers.set(game, module.Thinker(opponent));
  const answer = thinkers.get(game)?.hear(line);
  if (answer) postMessage({ game, line: answer });
});

// The page hears of a worker's errors, but not of its rejected promises.
addEventListener("unhandledrejection", (event) => reportError(event.reason));
