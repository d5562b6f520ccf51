// Loads Python behind the start-up screen, and then runs the program.

import { keepOffline } from "./offline.js";
import { settle, startPython } from "./python.js";
import { run } from "./session.js";
import { showAltered, showProgress, showStartFailure } from "./startup.js";
import { fetchTables, readTable } from "./tables.js";

try {
  const python = await startPython(showProgress);
  python.pyimport("remake.web.platform").read_tables_with(readTable);
  run(python);
  settle(python);
  fetchTables();
  keepOffline(showAltered);
} catch (error) {
  showStartFailure(error);
}
