// Modules waiting on one async dependency run in import order with no microtask between them.
// rules: module.async-graph
import fs from 'node:fs';
import os from 'node:os';
const dir = fs.mkdtempSync(os.tmpdir() + '/order-');
fs.writeFileSync(dir + '/slow.mjs', 'await null; console.log("slow");');
fs.writeFileSync(dir + '/a.mjs', 'import "./slow.mjs"; console.log("a"); queueMicrotask(() => console.log("microtask"));');
fs.writeFileSync(dir + '/b.mjs', 'import "./slow.mjs"; console.log("b");');
fs.writeFileSync(dir + '/root.mjs', 'import "./a.mjs"; import "./b.mjs"; console.log("root");');
await import(dir + '/root.mjs');
fs.rmSync(dir, { recursive: true });
