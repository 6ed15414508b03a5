// process.exit() with no code exits with 0 even though the main module is still awaiting.
// rules: entry.exit-13, errors.exit-codes
process.on('exit', (code) => console.log('exit ' + code));
setImmediate(() => process.exit());
await new Promise(() => {});
