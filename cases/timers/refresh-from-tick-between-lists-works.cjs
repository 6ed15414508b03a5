// A tick can put off a due timer of another list, because that timer is judged only after the checkpoint.
// rules: timers.checkpoint-position, timers.refresh-lost
setTimeout(() => {
  console.log('first');
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => second.refresh());
}, 1);
const second = setTimeout(() => console.log('second'), 2);
for (const end = Date.now() + 5; Date.now() < end;);
