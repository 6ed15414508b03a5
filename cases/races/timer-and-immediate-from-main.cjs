// From a CommonJS main script a zero timer and an immediate run in either order, but neither before a tick.
// rules: choice.first-timer, entry.cjs
setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
