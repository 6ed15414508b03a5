// An async function that returns or throws without awaiting hands back an already settled promise.
// rules: promise.async-return
let chain = Promise.resolve();
for (let hop = 1; hop <= 2; hop++) chain = chain.then(() => console.log('hop ' + hop));
const succeed = async () => 'value';
const fail = async () => {
  throw new Error('boom');
};
succeed().then(() => console.log('fulfilled'));
fail().catch(() => console.log('rejected'));
