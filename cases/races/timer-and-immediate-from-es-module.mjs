// From an ES module a zero timer and an immediate run in either order (from Node 22), but neither before a microtask.
// rules: choice.first-timer, entry.esm-phase, entry.esm-in-microtask
setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));
queueMicrotask(() => console.log('microtask'));
