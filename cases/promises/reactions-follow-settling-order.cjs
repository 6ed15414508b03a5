// Reactions run in the order their promises settled, and in the order they were added within one promise.
// rules: promise.then-fifo
const resolvers = {};
const a = new Promise((resolve) => (resolvers.a = resolve));
const b = new Promise((resolve) => (resolvers.b = resolve));
a.then(() => console.log('a first'));
b.then(() => console.log('b first'));
a.then(() => console.log('a second'));
b.then(() => console.log('b second'));
resolvers.b();
resolvers.a();
