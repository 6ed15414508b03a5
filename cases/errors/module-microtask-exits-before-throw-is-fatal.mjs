// A microtask queued before an ES module throws still runs, and can end the process with code 0.
// rules: errors.esm-main, errors.exit-codes
process.on('exit', (code) => console.log('exit', code));
queueMicrotask(() => process.exit(0));
throw new Error('boom');
