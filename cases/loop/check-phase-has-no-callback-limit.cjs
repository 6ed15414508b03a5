// All of 1500 immediates run in one check phase, although a timer becomes overdue during the first.
// rules: claim.max-callbacks, immediates.swap
let count = 0;
setImmediate(() => {
  setTimeout(() => console.log('immediates before the timer:', count), 1);
  for (const end = Date.now() + 4; Date.now() < end;);
});
for (let i = 0; i < 1500; i++) setImmediate(() => count++);
