// Starts the page. `model/` holds the game and talks to the server, `board/` is the board, and `panels/` the rest.

import { Board } from "./board/board.js";
import { offerChoices } from "./board/choices.js";
import { addCursor } from "./board/cursor.js";
import { addGestures } from "./board/gestures.js";
import { Pointer } from "./board/pointer.js";
import { button, showError, showMessage } from "./dom.js";
import { fetchSetup } from "./model/api.js";
import { seatPlayers } from "./model/players.js";
import { restore, save } from "./model/saved.js";
import { Session } from "./model/session.js";
import { Analysis, offerHint } from "./panels/analysis.js";
import { addControls } from "./panels/controls.js";
import { Library, addFenBox, offerSaving } from "./panels/files.js";
import { showGraph } from "./panels/graph.js";
import { showHands } from "./panels/hands.js";
import { showMoves } from "./panels/moves.js";
import { offerReview } from "./panels/review.js";
import { SetupDialog } from "./panels/setup.js";
import { showStatus } from "./panels/status.js";

async function start() {
  const setup = await fetchSetup();
  const session = new Session(setup, ...(await restore(setup)));
  const board = new Board(session);
  addGestures(board, new Pointer(session, board));
  addCursor(session, board);
  offerChoices(session, board);
  showHands(session);
  showStatus(session);
  showMoves(session);
  showGraph(session);
  addControls(session);
  new Analysis(session, board);
  offerHint(session, board);
  offerReview(session);
  addFenBox(session, new Library(session));
  offerSaving(session);
  new SetupDialog(session);
  seatPlayers(session);
  session.watch(() => save(session.state));
  session.onBusy(false);
}

button("dismiss").onclick = () => showMessage("");
// A page that comes back from the browser's history has lost its engines.
addEventListener("pageshow", (event) => event.persisted && location.reload());
start().catch(showError);
