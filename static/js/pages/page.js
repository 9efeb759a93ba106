// A page with no stream.

import { sendTaps } from "../taps/submit.js";
import { startPage } from "./start.js";

sendTaps(startPage());

// Safari keeps a page for Back despite `no-store`. A live one catches up by itself.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
