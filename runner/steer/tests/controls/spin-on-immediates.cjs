// Time passes even though the loop never sleeps.
let fired = false;
setTimeout(() => (fired = true), 15);
(function spin() {
  if (fired) console.log('fired');
  else setImmediate(spin);
})();
