// Children do not inherit steering.
const environment = require('child_process').execFileSync('env').toString();

console.log(/tickorder.steer[^\n]*\.so|TICKORDER_STEER/.test(environment) ? 'inherited' : 'clean');
