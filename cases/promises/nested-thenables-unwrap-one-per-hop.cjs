// A thenable that resolves with another thenable has it called one microtask later.
// rules: promise.thenable-job
let chain = Promise.resolve();
for (let hop = 1; hop <= 4; hop++) chain = chain.then(() => console.log('hop ' + hop));
const wrap = (label, value) => ({
  then(resolve) {
    console.log(label);
    resolve(value);
  },
});
Promise.resolve(wrap('outer', wrap('inner', 'value'))).then(console.log);
