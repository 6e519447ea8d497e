// `tableside game dev`: the workspace, or one of the frames in which it shows each seat.

import { page } from "../page.js";

await import(page.shows === "workspace" ? "../dev/workspace.js" : "../dev/frame.js");
