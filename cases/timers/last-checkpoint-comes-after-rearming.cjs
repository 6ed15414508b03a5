// When the last checkpoint of a run moves loop time past a deadline, that timer fires after one check phase (before it up to libuv 1.47).
// rules: timers.same-pass-refire, timers.rearm, loop.timers-snapshot
setTimeout(() => {
  setTimeout(() => console.log('inner timer'), 1);
  setImmediate(() => {
    console.log('first immediate');
    setImmediate(() => console.log('second immediate'));
  });
  process.nextTick(() => {
    for (const end = Date.now() + 4; Date.now() < end;);
    setTimeout(() => {}, 5);
  });
}, 1);
