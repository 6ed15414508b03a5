// Static imports run in source order before the importer's first statement, wherever they are written.
// rules: module.graph-order
console.log('main');
import 'data:text/javascript,console.log("first import");';
import 'data:text/javascript,console.log("second import");';
