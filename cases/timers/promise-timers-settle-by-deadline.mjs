// A race between promise timers goes to the shorter delay, and the loser still settles.
// rules: timers.promises, timers.list-priority
import { setTimeout as sleep } from 'node:timers/promises';
const long = sleep(50, 'long');
const short = sleep(5, 'short');
console.log(await Promise.race([long, short]));
console.log(await long);
