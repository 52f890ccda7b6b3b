// Starts the page. `model/` holds the game and talks to the server, `board/` is the board, and `panels/` the rest.

import { Board } from "./board/board.js";
import { offerChoices } from "./board/choices.js";
import { addCursor } from "./board/cursor.js";
import { addGestures } from "./board/gestures.js";
import { Pointer } from "./board/pointer.js";
import { dropStrayClicks } from "./board/stray.js";
import { button, capitalised, causeOf, showMessage } from "./dom.js";
import { fetchSetup } from "./model/api.js";
import { watchFlags } from "./model/clock.js";
import { keepPlace, resume } from "./model/place.js";
import { seatPlayers } from "./model/players.js";
import { watchVersions } from "./model/versions.js";
import { Analysis, offerHint } from "./panels/analysis.js";
import { showClocks } from "./panels/clocks.js";
import { addControls } from "./panels/controls.js";
import { showDetails } from "./panels/details.js";
import { Explorer } from "./panels/explorer.js";
import { addFenBox } from "./panels/fen.js";
import { showGraph } from "./panels/graph.js";
import { showHands } from "./panels/hands.js";
import { Library } from "./panels/library.js";
import { showMoves } from "./panels/moves.js";
import { offerNotes } from "./panels/notes.js";
import { tellOfTakenPort } from "./panels/port.js";
import { offerPuzzles } from "./panels/puzzle.js";
import { RecentDialog } from "./panels/recent.js";
import { dropRepeats } from "./panels/repeats.js";
import { offerReview } from "./panels/review.js";
import { showRules } from "./panels/rules.js";
import { offerSaving } from "./panels/saving.js";
import { SetupDialog } from "./panels/setup.js";
import { showStatus } from "./panels/status.js";

async function start() {
  const session = await resume(await fetchSetup());
  keepPlace(session);
  watchVersions(session);
  tellOfTakenPort(session);
  dropRepeats();
  dropStrayClicks();
  const board = new Board(session);
  new Pointer(session, board);
  addGestures(board);
  addCursor(session, board);
  offerChoices(session, board);
  showHands(session);
  showStatus(session);
  showRules(session);
  showMoves(session);
  offerNotes(session);
  showClocks(session);
  showDetails(session);
  showGraph(session);
  addControls(session);
  new Analysis(session, board);
  offerHint(session, board);
  offerReview(session);
  addFenBox(session, new Library(session, new Explorer(session)));
  offerPuzzles(session);
  offerSaving(session);
  new SetupDialog(session);
  new RecentDialog(session);
  seatPlayers(session);
  watchFlags(session);
  session.onBusy(false);
}

button("dismiss").onclick = () => showMessage("");
// A page that comes back from the browser's history has lost its engines.
addEventListener("pageshow", (event) => event.persisted && location.reload());
start().catch((error) => showMessage(capitalised(causeOf(error))));
