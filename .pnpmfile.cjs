// A workspace package asks for a library as "catalog:", and gets the version in the root
// package.json. The catalog cannot be in pnpm-workspace.yaml, because npm must read the versions too.
const { dependencies, devDependencies } = require("./package.json");
const versions = { ...dependencies, ...devDependencies };

module.exports = {
  hooks: { updateConfig: (config) => ({ ...config, catalogs: { default: versions } }) },
};
