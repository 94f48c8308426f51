// Loaded into the process under test. On SIGUSR2 it logs its event loop's longest freeze so far.
import { monitorEventLoopDelay } from "node:perf_hooks";

const delays = monitorEventLoopDelay({ resolution: 10 });
delays.enable();
process.on("SIGUSR2", () => {
  console.error(JSON.stringify({ level: "info", msg: "Longest freeze", ms: delays.max / 1e6 }));
  delays.reset();
});
