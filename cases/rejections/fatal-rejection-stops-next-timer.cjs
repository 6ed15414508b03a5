// With no listener, a rejection in a timer ends the process before the next due timer and skips beforeExit.
// rules: errors.rejection-default, errors.fatal
process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', (code) => console.log('exit', code));
setTimeout(async () => { throw new Error('boom'); }, 1);
setTimeout(() => console.log('second timer'), 1);
for (const end = Date.now() + 4; Date.now() < end;);
