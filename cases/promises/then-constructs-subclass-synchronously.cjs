// then on a subclass constructs the derived promise during the call and adds no microtask.
// rules: promise.subclass, promise.then-fifo
let chain = Promise.resolve();
for (let hop = 1; hop <= 2; hop++) chain = chain.then(() => console.log('hop ' + hop));
class Task extends Promise {
  constructor(executor) {
    super(executor);
    console.log('constructed');
  }
}
Task.resolve().then(() => console.log('reaction'));
console.log('main ends');
