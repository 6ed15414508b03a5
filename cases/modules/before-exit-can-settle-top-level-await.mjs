// A beforeExit listener that settles the top-level await lets the module finish and exit with 0.
// rules: entry.exit-13, loop.before-exit
process.on('exit', (code) => console.log('exit ' + code));
await new Promise((resolve) => process.once('beforeExit', resolve));
console.log('resumed');
