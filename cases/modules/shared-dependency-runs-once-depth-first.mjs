// In a diamond of imports, the shared dependency runs once, just before the first module that needs it.
// rules: module.graph-order
import fs from 'node:fs';
import os from 'node:os';
const dir = fs.mkdtempSync(os.tmpdir() + '/order-');
fs.writeFileSync(dir + '/shared.mjs', 'console.log("shared");');
fs.writeFileSync(dir + '/leaf.mjs', 'console.log("leaf");');
fs.writeFileSync(dir + '/left.mjs', 'import "./shared.mjs"; console.log("left");');
fs.writeFileSync(dir + '/right.mjs', 'import "./leaf.mjs"; import "./shared.mjs"; console.log("right");');
fs.writeFileSync(dir + '/root.mjs', 'import "./left.mjs"; import "./right.mjs"; console.log("root");');
await import(dir + '/root.mjs');
fs.rmSync(dir, { recursive: true });
