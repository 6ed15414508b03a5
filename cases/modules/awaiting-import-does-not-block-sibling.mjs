// An import with top-level await holds back its importer but not the import after it.
// rules: module.async-graph
import 'data:text/javascript,console.log("slow starts"); await new Promise((go) => setImmediate(go)); console.log("slow ends");';
import 'data:text/javascript,console.log("sibling");';
console.log('main');
