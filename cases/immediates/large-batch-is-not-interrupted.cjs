// A timer that is due waits for a whole batch of 1500 immediates.
// rules: immediates.swap
let count = 0;
setImmediate(() => {
  setTimeout(() => console.log('timer after', count), 1);
  for (const end = Date.now() + 4; Date.now() < end;);
});
for (let i = 0; i < 1500; i++) {
  setImmediate(() => count++);
}
