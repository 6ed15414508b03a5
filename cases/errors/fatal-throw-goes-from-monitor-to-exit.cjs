// A fatal throw calls the monitor and then the exit listeners, and skips beforeExit.
// rules: errors.fatal, loop.before-exit
process.on('exit', (code) => console.log('exit', code));
process.on('beforeExit', () => console.log('beforeExit'));
process.on('uncaughtExceptionMonitor', (error, origin) => console.log('monitor', origin));
setImmediate(() => { throw new Error('boom'); });
