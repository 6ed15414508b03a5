// After a top-level await of an immediate a zero timer and an immediate run in either order, but neither before a microtask or tick.
// rules: choice.first-timer, entry.tla, timers.promises
import { setImmediate as nextTurn } from 'node:timers/promises';
await nextTurn();
setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
