// A second import() of a module that is still awaiting settles only once that module has ended.
// rules: module.dynamic-import, module.async-graph
const url = 'data:text/javascript,await globalThis.pause(); console.log("module ends");';
const paused = new Promise((resolve) => {
  globalThis.pause = () => new Promise(resolve);
});
import(url);
const resume = await paused;
import(url).then(() => console.log('second import'));
setImmediate(() => {
  console.log('resuming');
  resume();
});
