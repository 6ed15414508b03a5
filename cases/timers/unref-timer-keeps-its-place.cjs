// Unref'd timers fire in their place in the list while a later timer keeps the loop alive.
// rules: timers.ref, timers.one-list-per-duration
setTimeout(() => console.log('a'), 5);
const b = setTimeout(() => console.log('b'), 5);
const c = setTimeout(() => console.log('c'), 5);
setTimeout(() => console.log('d'), 5);
c.unref();
b.unref().ref();
