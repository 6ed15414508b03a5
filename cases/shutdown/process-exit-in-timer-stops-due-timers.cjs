// After a timer calls process.exit, a timer that is due in the same pass does not fire.
// rules: loop.exit
process.on('exit', (code) => console.log('exit', code));
setTimeout(() => process.exit(), 1);
setTimeout(() => console.log('second timer'), 1);
for (const end = Date.now() + 4; Date.now() < end;);
