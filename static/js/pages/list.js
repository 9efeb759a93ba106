// Tonight, and the lists that follow a chronicle.

import { find } from "../dom.js";
import { followListing } from "../live/listing.js";
import { onMessage } from "../live/stream.js";
import { sendTaps } from "../taps/submit.js";
import { drawTags } from "../taps/tags.js";
import { beforePaint, startLivePage } from "./start-live.js";

const page = startLivePage();
const listing = find("#listing");
const draw = beforePaint(() => find("#tap") && drawTags(page.queue, {}));

if (listing) followListing(listing, page);
else onMessage("taps", (keys) => page.queue.markDrawn(keys.split(" ")));
sendTaps(page);
page.queue.addEventListener("change", draw);
document.addEventListener("htmx:after:swap", draw);
draw();
