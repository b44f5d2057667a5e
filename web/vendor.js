// Copies the libraries that the pages load from node_modules to static/assets/vendor, with their licences.
// The folder is flat, because a Go module leaves out every folder below one named vendor.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { posix } from "node:path";

const folder = "static/assets/vendor";
const copies = {
  "lit-html/lit-html.js": "lit-html.js",
  "lit-html/directive.js": "lit-directive.js",
  "lit-html/directive-helpers.js": "lit-directive-helpers.js",
  "lit-html/directives/keyed.js": "lit-keyed.js",
  "lit-html/LICENSE": "lit.LICENSE.txt",
  "uqr/dist/index.mjs": "uqr.js",
  "uqr/LICENSE": "uqr.LICENSE.txt",
  "@noble/hashes/sha2.js": "noble-sha2.js",
  "@noble/hashes/hmac.js": "noble-hmac.js",
  "@noble/hashes/utils.js": "noble-utils.js",
  "@noble/hashes/_md.js": "noble-md.js",
  "@noble/hashes/_u64.js": "noble-u64.js",
  "@noble/hashes/LICENSE": "noble.LICENSE.txt",
  "@fontsource/fredoka/files/fredoka-latin-600-normal.woff2": "fredoka.woff2",
  "@fontsource/fredoka/LICENSE": "fredoka.LICENSE.txt",
  "swagger-ui-dist/swagger-ui-bundle.js": "swagger-ui-bundle.js",
  "swagger-ui-dist/swagger-ui-bundle.js.LICENSE.txt": "swagger-ui-bundle.js.LICENSE.txt",
  "swagger-ui-dist/swagger-ui.css": "swagger-ui.css",
  "swagger-ui-dist/LICENSE": "swagger-ui.LICENSE.txt",
  "swagger-ui-dist/NOTICE": "swagger-ui.NOTICE.txt",
};

/** Points a file's imports at the copies, and drops its link to a source map, which is not copied. */
function relink(source, text) {
  return text
    .replace(/(from ?)"(\.\.?\/[\w./-]+)"/g, (whole, from, path) => {
      const copy = copies[posix.join(posix.dirname(source), path)];
      return copy ? `${from}"./${copy}"` : whole;
    })
    .replace(/\/[/*]# sourceMappingURL=\S+\s*$/, "");
}

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
for (const [source, copy] of Object.entries(copies)) {
  const content = readFileSync(`node_modules/${source}`);
  writeFileSync(`${folder}/${copy}`, /\.(js|css)$/.test(copy) ? relink(source, content.toString()) : content);
}
