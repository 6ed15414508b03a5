// All beforeExit listeners run before a tick that the first one queues.
// rules: loop.before-exit, checkpoint.when
process.on('beforeExit', () => process.nextTick(() => console.log('tick')));
process.on('beforeExit', () => console.log('second listener'));
