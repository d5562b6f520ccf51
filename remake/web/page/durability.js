// Persistent storage: the browser's promise not to erase the site's data unless the user says so.

/** @type {boolean | undefined} */
let isGranted;

/**
 * Over plain HTTP there is nothing to ask, and where storage is refused the question fails.
 * @param {"persisted" | "persist"} question
 */
async function learn(question) {
  try {
    isGranted = await navigator.storage[question]();
  } catch {
    isGranted = false;
  }
}

const firstAnswer = learn("persisted");

export const durability = {
  granted: () => isGranted,

  async request() {
    await firstAnswer;
    if (!isGranted) await learn("persist");
  },
};
