// require() runs an ES module at once, and what the module queues joins the caller's queues.
// rules: entry.require-esm, checkpoint.when
// since: 20
const fs = require('node:fs');
const os = require('node:os');
const dir = fs.mkdtempSync(os.tmpdir() + '/order-');
fs.writeFileSync(dir + '/leaf.mjs', `
  queueMicrotask(() => console.log('module microtask'));
  process.nextTick(() => console.log('module tick'));
  console.log('module body');
`);
queueMicrotask(() => console.log('earlier microtask'));
require(dir + '/leaf.mjs');
console.log('require returned');
fs.rmSync(dir, { recursive: true });
