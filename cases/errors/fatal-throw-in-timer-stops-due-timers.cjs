// After a fatal throw in a timer, a timer that is due in the same pass does not fire.
// rules: errors.fatal
setTimeout(() => {
  console.log('first timer');
  throw new Error('boom');
}, 1);
setTimeout(() => console.log('second timer'), 1);
for (const end = Date.now() + 4; Date.now() < end;);
