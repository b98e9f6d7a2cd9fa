// Asking the server. Addresses are relative, so every request carries the secret in the page's address.

/** The server's response. A failure throws an error to show, which is `passing` if trying again may help.
 * If a decision was refused, the error has the reason as its `notice`. */
export async function request(path, options) {
  const failed = (message, passing) => Object.assign(new Error(message), { passing });
  const response = await fetch(path, options).catch(() => {
    throw failed("The server does not answer. Start “ldadual serve” again, and open the address that it prints.", true);
  });
  if (!response.ok && response.headers.get("Content-Type") === "application/json") {
    throw Object.assign(failed("The decision cannot hold.", false), { notice: await response.json() });
  }
  if (!response.ok) throw failed(await response.text(), response.status >= 500);
  return response;
}

export const get = async (path, params = {}) => (await request(`api/${path}?${new URLSearchParams(params)}`)).json();

export async function post(path, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await request(`api/${path}`, options)).json();
}
