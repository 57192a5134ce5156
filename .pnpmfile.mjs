// The root's dependencies are for `npm install git+…` alone. In the workspace each package has its own.
export const hooks = {
  readPackage: (manifest) =>
    manifest.name === "checkrein-monorepo" ? { ...manifest, dependencies: {} } : manifest,
};
