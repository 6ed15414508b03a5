// An unref'd immediate waits until a timer wakes the loop, and then runs just before that timer.
// rules: immediates.unref, loop.poll-timeout
setTimeout(() => {
  setTimeout(() => console.log('waking timer'), 30);
  setImmediate(() => {
    console.log('unref immediate');
    setTimeout(() => console.log('timer of the immediate'), 1);
  }).unref();
}, 30);
