// import() of a module that exports then waits for that function's answer.
// rules: module.dynamic-import, promise.thenable-job
const source = 'export function then(resolve) { setImmediate(resolve, "answer"); }';
const loading = import('data:text/javascript,' + source);
console.log(await loading);
