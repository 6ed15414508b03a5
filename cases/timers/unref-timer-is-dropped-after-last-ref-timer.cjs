// The loop ends with the last ref'd timer: an earlier unref'd timer fires and a later one does not.
// rules: timers.ref, loop.alive
console.log('start');
setTimeout(() => console.log('early unref'), 1).unref();
setTimeout(() => console.log('ref'), 5);
setTimeout(() => console.log('late unref'), 60).unref();
