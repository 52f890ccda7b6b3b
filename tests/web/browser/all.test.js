// The browser tests run in one process, so that Chromium starts once.

import "./games.js";
import "./input.js";
import "./engines.js";
import "./files.js";
