// A chain of slow ticks is not interrupted when a timer falls due.
// rules: checkpoint.unbounded
setTimeout(() => console.log('timer'), 1);
function slow(round) {
  for (const end = Date.now() + 4; Date.now() < end;);
  console.log('tick ' + round);
  if (round < 3) process.nextTick(() => slow(round + 1));
}
process.nextTick(() => slow(1));
