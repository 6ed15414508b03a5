// From Node 22, a timer that falls due in the last checkpoint of a timers pass waits behind the immediates.
// rules: loop.timers-snapshot, timers.same-pass-refire
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => {
    setTimeout(() => console.log('inner timer'), 1);
    for (const end = Date.now() + 4; Date.now() < end;);
    // Starting a timer refreshes loop time.
    clearTimeout(setTimeout(() => {}, 1000));
  });
}, 1);
