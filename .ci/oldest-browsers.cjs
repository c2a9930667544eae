// Fails if a page's script or style uses anything that MDN's data says the oldest browsers in docs/phone.md lack.

const fs = require("node:fs");
const path = require("node:path");
const data = require("@mdn/browser-compat-data");
const ts = require("typescript");

const OLDEST = { safari_ios: 15.6, safari: 15.6, chrome: 108, chrome_android: 108, firefox: 121, firefox_android: 121 };
// Each is tested for before it is used, or harmless where it is missing.
const OPTIONAL = /^(Navigator\.wakeLock|WakeLock|BeforeUnloadEvent|user-select$|resize\b|cursor\b)/;
const FOLDER = process.argv[2] ?? path.join(__dirname, "../web/static");

/** A check that saw no file would pass whatever was written. */
function files(suffix) {
  const found = fs.readdirSync(FOLDER, { recursive: true }).filter((name) => name.endsWith(suffix));
  if (!found.length) throw new Error(`There is no ${suffix} file in ${FOLDER}`);
  return found.map((name) => path.join(FOLDER, name));
}

const faults = new Set();

function check(file, name, feature) {
  if (!feature?.__compat || OPTIONAL.test(name)) return;
  const has = ([browser, oldest]) =>
    [feature.__compat.support[browser]].flat().some((way) => {
      const since = parseFloat(`${way.version_added}`.replace("≤", ""));
      const until = parseFloat(way.version_removed ?? "Infinity");
      return !way.flags && (!way.prefix || name.startsWith(way.prefix)) && since <= oldest && oldest < until;
    });
  const lacking = Object.entries(OLDEST).filter((each) => !has(each));
  if (lacking.length) faults.add(`${path.relative(FOLDER, file)}: ${name} is not in ${lacking.map((each) => each.join(" ")).join(", ")}`);
}

/** The compiler says which interface each name belongs to. */
function checkScripts() {
  const program = ts.createProgram(files(".js"), { allowJs: true, checkJs: true, target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.ESNext, lib: ["lib.esnext.full.d.ts"] });
  const checker = program.getTypeChecker();
  const known = { ...data.api, ...data.javascript.builtins };
  for (const file of files(".js")) {
    const visit = (node) => {
      if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text)) {
        check(file, "lookbehind", data.javascript.regular_expressions.lookbehind_assertion);
      }
      if (ts.isClassStaticBlockDeclaration(node)) check(file, "static {}", data.javascript.classes.static.initialization_blocks);
      const declared = ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.declarations?.[0];
      if (declared && program.isSourceFileDefaultLibrary(declared.getSourceFile())) {
        const owner = (declared.parent.name ?? declared.parent.parent?.name)?.text?.replace(/^Readonly|Constructor$/g, "");
        const member = known[owner]?.[node.text] ?? known[owner]?.[`${node.text}_static`];
        if (owner) check(file, `${owner}.${node.text}`, member ?? known.Element[node.text] ?? known.HTMLElement[node.text]);
        else check(file, node.text, known[node.text] ?? known.Window[node.text]);
      }
      ts.forEachChild(node, visit);
    };
    visit(program.getSourceFile(file));
  }
}

function checkStyles() {
  const { properties, selectors, types, "at-rules": rules } = data.css;
  for (const file of files(".css")) {
    const text = fs.readFileSync(file, "utf8").replace(/\/\*.*?\*\//gs, "");
    for (const [, name, value] of text.matchAll(/[{;]\s*([a-z-]+):([^;{}]+)(?=[;}])/g)) {
      check(file, name, properties[name]);
      for (const word of value.match(/[a-z][a-z-]+/g) ?? []) check(file, `${name}: ${word}`, properties[name]?.[word]);
      for (const [, call] of value.matchAll(/([a-z-]+)\(/g)) check(file, `${call}()`, types[call] ?? types.color[call]);
      if (/\dcq[a-z]+/.test(value)) check(file, "container units", types.length.container_query_length_units);
    }
    for (const [, name] of text.matchAll(/@([a-z-]+)/g)) check(file, `@${name}`, rules[name]);
    for (const [, name] of text.matchAll(/:([a-z-]+)/g)) check(file, `:${name}`, selectors[name]);
    if (text.includes("&")) check(file, "nesting", selectors.nesting);
  }
}

checkScripts();
checkStyles();
console.log([...faults].join("\n") || "Nothing is newer than the oldest browsers.");
process.exitCode = faults.size ? 1 : 0;
