// A timer that clears itself deletes the running list, so new timers of its delay form a list whose expiry the run does not correct.
// rules: timers.clear-list, timers.stale-expiry
const running = setTimeout(() => {
  clearTimeout(running);
  const head = setTimeout(() => console.log('cleared'), 10);
  setTimeout(() => console.log('earlier deadline'), 11);
  for (const end = Date.now() + 4; Date.now() < end;);
  setTimeout(() => console.log('later deadline'), 10);
  clearTimeout(head);
  for (const end = Date.now() + 12; Date.now() < end;);
}, 10);
