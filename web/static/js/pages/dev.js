// `tableside game dev`: the bench, or one of the frames in which it shows each seat.

import { page } from "../page.js";

await import(page.framed ? "../dev/seat.js" : "../dev/bench.js");
