// An unref'd timer is still there at beforeExit, and fires if the listener refs it.
// rules: loop.before-exit, timers.ref
const timer = setTimeout(() => console.log('timer'), 1).unref();
process.on('beforeExit', () => console.log('beforeExit'));
process.once('beforeExit', () => timer.ref());
