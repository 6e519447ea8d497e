// A workspace, or one of the frames in which it shows each seat.

import { page } from "../page.js";

if (page.shows === "workspace") await import("../workspace/workspace.js");
else await import("../workspace/frame.js");
