// Each run of the setInterval iterator takes a turn of its own, and leaving the loop clears the interval.
// rules: timers.promises, timers.clear
import { setInterval as every } from 'node:timers/promises';
process.on('exit', () => console.log('exit'));
let runs = 0;
for await (const value of every(2, 'run')) {
  console.log(value, ++runs);
  setImmediate(() => console.log('immediate'));
  if (runs === 2) break;
}
console.log('after the loop');
