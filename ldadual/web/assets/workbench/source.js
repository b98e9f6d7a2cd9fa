// The data of the views, from the server.

import { get } from "./server.js";
import { noticeNewResult, refreshState, state, viewed } from "./state.js";

export const source = {
  async load(view, params) {
    const asked = location.hash;
    const { result, data } = await get(`views/${view}`, params);
    if (asked === location.hash) viewed.result = result;
    if (result !== state.result) await refreshState();
    noticeNewResult();
    return data;
  },
  opens: () => true,
  opensInstitution: () => true,
  filters: true,
  whole: true,
};
