// Runs of the setInterval iterator that nobody was waiting for are delivered later without a loop turn.
// rules: timers.promises, timers.interval
import { setInterval as every, setTimeout as sleep } from 'node:timers/promises';
const iterator = every(3, 'run');
await iterator.next();
await sleep(3);
await sleep(3);
setImmediate(() => console.log('immediate'));
console.log((await iterator.next()).value);
console.log((await iterator.next()).value);
await iterator.return();
