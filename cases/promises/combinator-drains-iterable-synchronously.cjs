// Promise.all takes every input during the call, before the then of any thenable input runs.
// rules: promise.combinators, promise.thenable-job
function* inputs() {
  for (const name of ['a', 'b']) {
    console.log('produce ' + name);
    yield { then: () => console.log('then ' + name) };
  }
}
Promise.all(inputs());
console.log('main ends');
