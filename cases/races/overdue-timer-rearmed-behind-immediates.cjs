// Once a callback has moved loop time past a deadline, that overdue timer may lose to several turns of immediates, and never beats the first.
// rules: choice.clock, timers.rearm, loop.time-updates
let turns = 0;
function chain() {
  if (++turns < 3) setImmediate(chain);
}
setTimeout(() => {
  setTimeout(() => console.log('timer after immediate', turns), 1);
  setImmediate(chain);
  for (const end = Date.now() + 4; Date.now() < end;);
  setTimeout(() => {}, 5);
}, 1);
