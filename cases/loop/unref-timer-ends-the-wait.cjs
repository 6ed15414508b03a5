// A loop that waits for a distant timer wakes for a nearer unref'd one.
// rules: loop.poll-timeout, timers.ref
const distant = setTimeout(() => console.log('distant timer'), 1000);
setTimeout(() => {
  console.log('unref timer');
  setImmediate(() => clearTimeout(distant));
}, 10).unref();
