// A 1 ms timer fires before, between or after two batches of immediates, but never inside one.
// rules: choice.first-timer, timers.granularity, immediates.swap
setTimeout(() => console.log('timer'), 1);
for (const label of ['a', 'b']) {
  setImmediate(() => {
    console.log(label, 1);
    setImmediate(() => console.log(label, 2));
  });
}
