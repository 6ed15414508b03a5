// Reports what runs it, in the oldest dialect and with nothing but console.log.
// A call of `need` for each feature, and then of `answer`, is appended.
var lacks = [];

function attempt(read) {
  try {
    return read();
  } catch (error) {
    return undefined;
  }
}

function need(feature, read) {
  if (attempt(read) === undefined) lacks.push(feature);
}

function text(read) {
  var value = attempt(read);
  return typeof value === 'string' ? value : undefined;
}

function answer() {
  var other;
  ['bun', 'deno', 'electron'].forEach(function (name) {
    var version = text(function () { return process.versions[name]; });
    if (version) other = name + ' ' + version;
  });
  console.log('tickorder-probe ' + JSON.stringify({
    node: text(function () { return process.version.replace(/^v/, ''); }),
    libuv: text(function () { return process.versions.uv; }),
    platform: text(function () { return process.platform + '-' + process.arch; }),
    other: other,
    // Imitations copy the version numbers, but they do not load Node's native bindings.
    has_bindings: attempt(function () { return /Binding /.test(process.moduleLoadList.join()); }),
    lacks: lacks
  }));
}
