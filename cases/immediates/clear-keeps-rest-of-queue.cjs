// Clearing the first, a middle and the last immediate leaves the others, and later ones, in order.
// rules: immediates.clear
const queued = ['a', 'b', 'c', 'd', 'e'].map((label) => setImmediate(() => console.log(label)));
clearImmediate(queued[0]);
clearImmediate(queued[2]);
clearImmediate(queued[4]);
setImmediate(() => console.log('f'));
