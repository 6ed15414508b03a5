// A chain of immediates and a chain of overdue timers advance by one step each per turn.
// rules: loop.same-cycle, immediates.swap
function step(turn) {
  console.log('immediate', turn);
  if (turn < 3) setImmediate(step, turn + 1);
  setTimeout(() => console.log('timer', turn), 1);
  for (const end = Date.now() + 4; Date.now() < end;);
}
setImmediate(step, 1);
