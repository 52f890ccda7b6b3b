// Has the browser keep the site, and tells of a new version. adapters/wasm/service-worker.js does the keeping.

import { showWarning } from "../dom.js";
import { trusted } from "./program.js";

/** The page's own files lie in a folder of this, which is named after their version. */
export const SITE = new URL("../..", import.meta.url);

export async function keepOffline() {
  const { serviceWorker } = navigator;
  // A page that came over plain HTTP has none, and works only online.
  if (!serviceWorker) return;
  serviceWorker.onmessage = ({ data: folder }) => {
    const text = import.meta.url.startsWith(folder) ? "" : "A new version of the board is ready. Your games stay.";
    showWarning("update", text, [
      { label: "Reload", act: () => location.reload() },
      { label: "Later", act: () => showWarning("update", "") },
    ]);
  };
  const script = trusted(`${SITE}service-worker.js`);
  try {
    await (await serviceWorker.register(script)).update();
  } catch {
    // Offline, the version that was kept goes on serving. But it must not hide what has replaced the site.
    const response = await fetch(String(script), { cache: "no-store" }).catch(() => null);
    const registration = response?.status === 404 && (await serviceWorker.getRegistration());
    if (registration && registration.scope === SITE.href) await registration.unregister();
  }
}
