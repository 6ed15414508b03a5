// A string or an object given as the delay counts as the number that it converts to.
// rules: timers.coerce
setTimeout(() => console.log('string'), '40');
setTimeout(() => console.log('object'), { valueOf: () => 40 });
setTimeout(() => console.log('number'), 1);
