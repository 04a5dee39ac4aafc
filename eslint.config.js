import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build*/"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // Functions that these tests hand to the browser run there.
  { files: ["tests/clients/page/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.ts"], extends: typescript.configs.strict },
);
