// A module that awaits a file promise resumes in the poll phase, so its immediate beats an overdue timer.
// rules: claim.immediate-in-io, pool.promise-api, entry.tla
// since: 20
import { readFile } from 'node:fs/promises';
await readFile(import.meta.filename);
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 4; Date.now() < end;);
