// A capture callback is called in place of the uncaughtException listener, after the monitor and before the leftovers.
// rules: errors.handler-first, errors.main
process.on('uncaughtException', () => console.log('uncaught'));
process.on('uncaughtExceptionMonitor', () => console.log('monitor'));
process.setUncaughtExceptionCaptureCallback(() => console.log('captured'));
process.nextTick(() => console.log('tick'));
throw new Error('boom');
