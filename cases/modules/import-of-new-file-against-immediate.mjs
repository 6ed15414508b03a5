// A new file and its dependency are imported before a waiting immediate from Node 22 on, and after it before that.
// rules: entry.import-file
import fs from 'node:fs';
import os from 'node:os';
const dir = fs.mkdtempSync(os.tmpdir() + '/order-');
fs.writeFileSync(dir + '/leaf.mjs', 'console.log("leaf");');
fs.writeFileSync(dir + '/root.mjs', 'import "./leaf.mjs"; console.log("root");');
setImmediate(() => console.log('immediate'));
await import(dir + '/root.mjs');
console.log('imported');
fs.rmSync(dir, { recursive: true });
