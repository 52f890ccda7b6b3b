// The browser tests run in one process, so that Chromium starts once. With QUINTILE_SITE they try that static site,
// and otherwise the page that quintile-web serves.

import "./games.js";
import "./hive.js";
import "./trax.js";
import "./sprouts.js";
import "./input.js";
import "./gestures.js";
import "./zoom.js";
import "./explaining.js";
import "./fitting.js";
import "./engines.js";
import "./setup.js";
import "./files.js";
import "./collections.js";
import "./puzzles.js";
import "./tree.js";
import "./pgn.js";
import "./recent.js";
import "./stored.js";
import "./clocks.js";
import "./messages.js";
import "./random.js";
import "./gallery.js";
import "./sharing.js";
import "./site.js";
import "./pages.js";
