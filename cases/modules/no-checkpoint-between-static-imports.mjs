// Work queued by a static import waits until its siblings and the importer have run.
// rules: module.graph-order, entry.esm-in-microtask
import 'data:text/javascript,process.nextTick(() => console.log("tick"));';
import 'data:text/javascript,queueMicrotask(() => console.log("microtask"));';
import 'data:text/javascript,console.log("sibling");';
console.log('main');
