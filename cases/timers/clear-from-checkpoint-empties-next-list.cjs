// When the checkpoint between two lists clears the only timer of the second, the run goes on to the third.
// rules: timers.clear, timers.clear-list, timers.checkpoint-position
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => clearTimeout(second));
}, 1);
const second = setTimeout(() => console.log('second'), 2);
setTimeout(() => console.log('third'), 3);
for (const end = Date.now() + 6; Date.now() < end;);
