// A timer made by a timer and overdue when it returns fires after exactly one check phase.
// rules: timers.rearm, timers.now-is-frozen
setTimeout(() => {
  setTimeout(() => console.log('inner timer'), 1);
  setImmediate(() => {
    console.log('first immediate');
    setImmediate(() => console.log('second immediate'));
  });
  for (const end = Date.now() + 4; Date.now() < end;);
}, 1);
