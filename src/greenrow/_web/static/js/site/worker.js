// A worker that runs Python, and answers the page's requests one at a time.

import { Journal, UnsavedError } from "./journal.js";
import { startPython } from "./python.js";
import { wishOf } from "./wishes.js";

const UNFINISHED = 202;
const LOOK_MILLISECONDS = 40;

let routes, journal;

async function start(downloads) {
  const python = await startPython(downloads);
  self.python = python; // For the browser's console, and the benchmark.
  routes = python.pyimport("greenrow._web.worker").Worker();
  journal = new Journal(python.FS, routes.journal, (event) => postMessage({ event }));
  await journal.restoreKey(routes.key);
}

/** Python's `Page`. Asking for the page's wish takes a while, so that is done only now and then. */
function pageOf(wishes) {
  let [progress, wish, due] = [null, "", 0];
  return {
    report(stage, done, total, note) {
      progress = { stage, done, total, note };
    },
    wish() {
      if (performance.now() < due) return wish;
      if (progress) postMessage({ progress });
      [progress, wish, due] = [null, wishOf(wishes), performance.now() + LOOK_MILLISECONDS];
      return wish;
    },
  };
}

function unpacked(reply) {
  const [status, text, fileName] = reply;
  reply.destroy();
  return { status, text, fileName };
}

async function answer({ area, line, lane, body, values, wishes }) {
  const page = wishes && pageOf(wishes);
  const ask = () => unpacked(routes.answer(area, line, body ?? "", JSON.stringify(values), page));
  let reply;
  try {
    reply = lane === "move" ? ask() : await journal.around(ask);
    if (reply.status !== UNFINISHED) return reply;
    return await journal.around(() => unpacked(routes.finish()));
  } catch (error) {
    if (!(error instanceof UnsavedError)) throw error;
    // The game has ended all the same, so its player gets the result, with a warning.
    if (reply) return journal.without(() => unpacked(routes.finish(error.message)));
    return { status: 507, text: JSON.stringify({ error: error.message, fields: [] }) };
  }
}

async function handle({ downloads, request }) {
  const reply = await (request ? answer(request) : start(downloads));
  postMessage({ done: reply ?? {} });
  if (request?.wishes) routes.tidy();
}

let turn = Promise.resolve();

function inTurn(work) {
  turn = turn.then(work).catch((error) => postMessage({ fatal: error.message ?? String(error) }));
}

// WebKit runs finalizers even while Python waits for a file. Pyodide's would then find the GIL
// released, which is fatal. So they too wait for their turn.
self.FinalizationRegistry = class extends FinalizationRegistry {
  constructor(finalize) {
    super((held) => inTurn(() => finalize(held)));
  }
};

onmessage = ({ data }) => inTurn(() => handle(data));
