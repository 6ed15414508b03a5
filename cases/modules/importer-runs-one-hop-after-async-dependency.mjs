// An importer runs one microtask after its awaiting dependency has ended, ahead of that dependency's ticks.
// rules: module.async-graph
import 'data:text/javascript,await null; process.nextTick(() => console.log("tick")); Promise.resolve().then(() => console.log("hop 1")).then(() => console.log("hop 2"));';
console.log('main');
