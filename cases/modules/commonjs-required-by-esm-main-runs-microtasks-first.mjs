// A CommonJS file required by an ES module main gets no checkpoint of its own, so its microtasks precede its ticks.
// rules: entry.esm-in-microtask, checkpoint.when
import { createRequire } from 'node:module';
import fs from 'node:fs';
import os from 'node:os';
const dir = fs.mkdtempSync(os.tmpdir() + '/order-');
fs.writeFileSync(dir + '/legacy.cjs', `
  process.nextTick(() => console.log('tick'));
  queueMicrotask(() => console.log('microtask'));
`);
createRequire(import.meta.url)(dir + '/legacy.cjs');
console.log('require returned');
fs.rmSync(dir, { recursive: true });
