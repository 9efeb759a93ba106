// Starts the page cache beside the classic scripts, of which countdowns.js sets a global.
import { keepPage } from "../page-cache.js";

keepPage({ clockAhead: () => Reflect.get(window, "countdowns").ahead(), onKept: () => {} });
