// A call to process.exit while the main module still awaits ends the process with code 0.
// rules: loop.exit, entry.exit-13
process.on('exit', (code) => console.log('exit', code));
setImmediate(() => process.exit());
await new Promise(() => {});
