// A handled throw keeps the loop alive for a turn, in which an unref'd immediate runs.
// rules: errors.hidden-immediate, immediates.unref
process.on('uncaughtException', () => console.log('uncaught'));
process.on('exit', (code) => console.log('exit', code));
setImmediate(() => console.log('unref immediate')).unref();
throw new Error('boom');
