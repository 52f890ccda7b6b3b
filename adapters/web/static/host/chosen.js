// Who knows the rules and runs the engines. In the static site, scripts/build-site.sh names `workers.js` here.

export { ask, connect } from "./server.js";
