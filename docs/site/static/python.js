// Has a typed function judged by the real checker, in a worker that starts on first use.
const verdictOnCode = (() => {
  const WORKER = new URL("python-worker.js", document.currentScript.src);
  const SECONDS_TO_RUN = 20; // naming a slip takes many runs, and a phone is slow
  const SECONDS_OF_SILENCE = 150; // while loading
  let worker;
  let queue = Promise.resolve();

  const unjudged = (message) => ({ status: "not attempted", message, needsNotebook: true });
  const stopped = (why) => ({ status: "failed", message: tr("Not yet. {why}", { why }) });
  const FROM_DISK = unjudged(
    tr("A function cannot be checked here, because a browser will not start Python on a page opened from a file. Compare yours with the solution, or use the course's website."),
  );
  const NOT_LOADED = unjudged(
    tr("Python could not be loaded, so this has not been checked. Look at your connection, and try again."),
  );
  const ENDLESS = stopped(
    tr("That was stopped after {seconds} seconds. Does it have a loop that never ends?", { seconds: SECONDS_TO_RUN }),
  );
  const CRASHED = stopped(tr("That stopped Python itself. Does it make a huge array, or call itself?"));

  function ask(job, onProgress, resolve) {
    let timer, isRunning;
    const abandon = (verdict) => {
      clearTimeout(timer);
      worker.terminate();
      worker = undefined;
      resolve(verdict);
    };
    const fail = () => abandon(isRunning ? CRASHED : NOT_LOADED);
    const allow = (seconds, verdict) => {
      clearTimeout(timer);
      timer = setTimeout(abandon, 1000 * seconds, verdict);
    };
    worker ??= new Worker(WORKER, { type: "module" });
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if (data.failed) return fail();
      if (data.verdict) {
        clearTimeout(timer);
        worker.onmessage = worker.onerror = null;
        return resolve(data.verdict);
      }
      isRunning ||= data.running;
      if (isRunning) allow(SECONDS_TO_RUN, ENDLESS);
      else allow(SECONDS_OF_SILENCE, NOT_LOADED);
      onProgress(data.loaded);
    };
    allow(SECONDS_OF_SILENCE, NOT_LOADED);
    worker.postMessage(job);
  }

  // onProgress is given the share of Python that has arrived, and then nothing once the code runs.
  return async (job, onProgress) => {
    if (location.protocol === "file:") return FROM_DISK;
    const turn = () => new Promise((resolve) => ask(job, onProgress, resolve));
    return (queue = queue.then(turn).catch(() => NOT_LOADED));
  };
})();
