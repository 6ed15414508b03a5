// A fatal throw ends the process with code 1 even though exitCode was set before.
// rules: errors.exit-codes, errors.fatal
process.on('exit', (code) => console.log('exit', code));
process.exitCode = 5;
setImmediate(() => { throw new Error('boom'); });
