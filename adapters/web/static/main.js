// Starts the page. `model/` holds the game, `host/` reaches the rules and the engines, `board/` is the board, and
// `panels/` the rest.

import { Board } from "./board/board.js";
import { offerChoices } from "./board/choices.js";
import { addCursor } from "./board/cursor.js";
import { addGestures } from "./board/gestures.js";
import { Pointer } from "./board/pointer.js";
import { dropStrayClicks } from "./board/stray.js";
import { button, capitalised, causeOf, part, showMessage } from "./dom.js";
import { fetchSetup } from "./model/api.js";
import { watchFlags } from "./model/clock.js";
import { isLink } from "./model/link.js";
import { isFirstVisit, keepPlace, resume } from "./model/place.js";
import { seatPlayers } from "./model/players.js";
import { watchVersions } from "./model/versions.js";
import { Analysis, offerHint } from "./panels/analysis.js";
import { showClocks } from "./panels/clocks.js";
import { addControls } from "./panels/controls.js";
import { showDetails } from "./panels/details.js";
import { Explorer } from "./panels/explorer.js";
import { addFenBox } from "./panels/fen.js";
import { Gallery } from "./panels/gallery.js";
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
import { followLinks, offerSharing } from "./panels/sharing.js";
import { showStatus } from "./panels/status.js";

async function start() {
  const setup = await fetchSetup();
  const showsGallery = isFirstVisit() && !setup.chosen && !isLink(location.hash);
  const session = await resume(setup);
  if (!showsGallery) keepPlace(session);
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
  const library = new Library(session, new Explorer(session));
  addFenBox(session, library);
  offerPuzzles(session);
  offerSaving(session);
  offerSharing(session);
  new SetupDialog(session);
  new RecentDialog(session);
  const gallery = new Gallery(session, library);
  await followLinks(session);
  // A visit that ends at the gallery leaves the next one a first visit too.
  if (showsGallery) await gallery.open(() => keepPlace(session));
  seatPlayers(session);
  watchFlags(session);
  session.onBusy(false);
}

button("dismiss").onclick = () => showMessage("");
// A page that comes back from the browser's history has lost its engines.
addEventListener("pageshow", (event) => event.persisted && location.reload());
start().catch((error) => {
  part("status").textContent = "The board could not start";
  showMessage(capitalised(causeOf(error)));
});
