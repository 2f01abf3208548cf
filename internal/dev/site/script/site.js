// The root of the site's one script. Its exports become the global foothold, through which tests reach the page.

import "../../../board/web/page/script/main.js";

export * as api from "../../../board/web/page/script/api.js";
export * as library from "../../../board/web/page/script/library.js";
export * as state from "../../../board/web/page/script/state.js";
