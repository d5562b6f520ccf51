// Loads Python behind the start-up screen, and then runs the program.

import { keepOffline } from "./offline.js";
import { startPython } from "./python.js";
import { run } from "./session.js";
import { showAltered, showProgress, showStartFailure } from "./startup.js";

try {
  run(await startPython(showProgress));
  keepOffline(showAltered);
} catch (error) {
  showStartFailure(error);
}
