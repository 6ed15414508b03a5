// In an import cycle, the module entered first waits for the other's top-level await.
// rules: module.async-graph, module.graph-order
import fs from 'node:fs';
import os from 'node:os';
const dir = fs.mkdtempSync(os.tmpdir() + '/order-');
fs.writeFileSync(dir + '/a.mjs', 'import "./b.mjs"; console.log("a");');
fs.writeFileSync(dir + '/b.mjs', 'import "./a.mjs"; console.log("b starts"); await null; console.log("b ends");');
await import(dir + '/a.mjs');
console.log('imported');
fs.rmSync(dir, { recursive: true });
