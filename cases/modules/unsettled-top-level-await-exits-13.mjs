// A top-level await that never settles lets other work finish, emits beforeExit and exits with 13.
// rules: entry.exit-13
process.on('beforeExit', () => console.log('beforeExit'));
setImmediate(() => console.log('immediate'));
await new Promise(() => {});
console.log('resumed');
