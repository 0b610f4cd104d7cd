// `.ci/run` installs ESLint under .venv/js, so that the project needs no package.json.
import { createRequire } from "node:module";

const require = createRequire(new URL(".venv/js/", import.meta.url));

export default [
  require("@eslint/js").configs.recommended,
  {
    languageOptions: { globals: require("globals").browser },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
];
