// The load generator. Its argument is {workload, servers, sizes} as JSON. It prints "start" and
// "stop" around the timed part, and then the samples as one line of JSON.

import { crowd, surge, tables } from "./workloads.js";

const WORKLOADS = { tables, crowd, surge };

/** @type {<T>(work: () => Promise<T>) => Promise<T>} */
async function timed(work) {
  console.log("start");
  const result = await work();
  console.log("stop");
  return result;
}

const { workload, servers, sizes } = JSON.parse(process.argv[2]);
const samples = await WORKLOADS[workload](servers, sizes, timed);
process.stdout.write(`${JSON.stringify(samples)}\n`, () => process.exit());
