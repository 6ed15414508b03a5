// A 200 ms timer never beats a Worker's earlier 100 ms timer.
const { Worker, isMainThread, parentPort } = require('worker_threads');

if (isMainThread) {
  new Worker(__filename).on('message', (message) => {
    if (message === 'armed') setTimeout(() => console.log('200'), 200);
    else console.log(message);
  });
} else {
  setTimeout(() => parentPort.postMessage('100'), 100);
  parentPort.postMessage('armed');
}
