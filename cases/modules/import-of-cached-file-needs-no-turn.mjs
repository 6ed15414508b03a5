// A second import() of a file does not run it again and settles before a waiting immediate.
// rules: entry.import-no-turn, module.graph-order
import fs from 'node:fs';
import os from 'node:os';
const dir = fs.mkdtempSync(os.tmpdir() + '/order-');
fs.writeFileSync(dir + '/leaf.mjs', 'console.log("body");');
await import(dir + '/leaf.mjs');
setImmediate(() => console.log('immediate'));
await import(dir + '/leaf.mjs');
console.log('imported again');
fs.rmSync(dir, { recursive: true });
