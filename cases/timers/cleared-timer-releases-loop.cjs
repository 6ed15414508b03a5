// A cleared timer no longer keeps the loop alive, so an unref'd timer with an earlier deadline never fires.
// rules: timers.clear, timers.ref
const long = setTimeout(() => console.log('long'), 80);
setTimeout(() => console.log('unref'), 40).unref();
setImmediate(() => clearTimeout(long));
process.on('exit', () => console.log('exit'));
