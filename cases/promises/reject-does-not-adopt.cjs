// Rejecting with a thenable takes effect at once and never calls its then.
// rules: promise.thenable-job
let chain = Promise.resolve();
for (let hop = 1; hop <= 2; hop++) chain = chain.then(() => console.log('hop ' + hop));
const thenable = { then: () => console.log('then called') };
Promise.reject(thenable).catch((reason) => console.log('same reason ' + (reason === thenable)));
