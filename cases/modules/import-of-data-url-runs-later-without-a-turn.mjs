// A data: module runs after the import() call has returned and before a waiting immediate.
// rules: entry.import-no-turn, module.dynamic-import
setImmediate(() => console.log('immediate'));
const loading = import('data:text/javascript,console.log("body");');
console.log('import returned');
await loading;
console.log('imported');
