// Time spent in a timer is not added to the next wait, so the second timer fires well before the third is due.
// rules: loop.no-oversleep
console.log('start');
setTimeout(() => {
  for (const end = Date.now() + 50; Date.now() < end;);
}, 1);
setTimeout(() => {
  console.log('second timer');
  setImmediate(() => clearTimeout(third));
}, 60);
const third = setTimeout(() => console.log('third timer'), 100);
