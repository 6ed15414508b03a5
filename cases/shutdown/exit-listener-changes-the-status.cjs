// An exit listener that sets exitCode changes the status, but not the argument of the next listener.
// rules: errors.exit-codes, loop.exit
process.on('exit', () => { process.exitCode = 6; });
process.on('exit', (code) => console.log('exit', code));
