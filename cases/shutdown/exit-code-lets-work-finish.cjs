// Setting exitCode stops nothing, and beforeExit and exit both receive the value.
// rules: errors.exit-codes, loop.outer
process.on('beforeExit', (code) => console.log('beforeExit', code));
process.on('exit', (code) => console.log('exit', code));
process.exitCode = 3;
setImmediate(() => console.log('immediate'));
