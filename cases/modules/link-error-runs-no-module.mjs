// A missing export rejects the import before any module of the graph has run.
// rules: module.errors
import fs from 'node:fs';
import os from 'node:os';
const dir = fs.mkdtempSync(os.tmpdir() + '/order-');
fs.writeFileSync(dir + '/leaf.mjs', 'console.log("leaf"); export {};');
fs.writeFileSync(dir + '/root.mjs', 'import { absent } from "./leaf.mjs"; console.log("root", absent);');
await import(dir + '/root.mjs').catch((error) => console.log('SyntaxError ' + (error instanceof SyntaxError)));
fs.rmSync(dir, { recursive: true });
