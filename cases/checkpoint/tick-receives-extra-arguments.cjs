// A tick receives exactly the extra arguments it was queued with.
// rules: checkpoint.arguments
const show = (...args) => console.log(args.length + ' [' + args.join(' ') + ']');
process.nextTick(show);
process.nextTick(show, undefined);
process.nextTick(show, ['a', 'b']);
process.nextTick(show, 'a', 'b', 'c', 'd', 'e', 'f');
