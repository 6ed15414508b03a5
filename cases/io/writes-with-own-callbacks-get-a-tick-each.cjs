// Writes that pass different callbacks get a tick each, so a tick queued between them runs between the callbacks.
// rules: stdout.write-callback
process.stdout.write('first\n', () => console.log('first callback'));
process.nextTick(() => console.log('tick'));
process.stdout.write('second\n', () => console.log('second callback'));
