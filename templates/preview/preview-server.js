// Asking the server. The secret comes after the # of the address that serve opens, and this browser then keeps it.

const offered = () => new URLSearchParams(location.hash.slice(1)).get("secret");
if (offered()) {
  localStorage.setItem("secret", offered());
  history.replaceState(null, "", location.pathname);
}
addEventListener("hashchange", () => offered() && location.reload());

export function post(address, body = {}, signal = null) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(localStorage.getItem("secret"))}` };
  return fetch(address, { method: "POST", headers, body: JSON.stringify(body), signal });
}

// Calls one of the server's actions. If that fails, the error has a `message` for the user, `problems` and a `status`.
export async function act(name, given) {
  const response = await post(`files/${name}`, given).catch(() => {
    throw new Error("The preview has stopped. What you typed is kept: run serve again, and then save.");
  });
  if (response.ok) return response.json();
  const { status } = response;
  const problems = response.headers.get("Content-Type")?.includes("json") ? (await response.json()).problems : [];
  const told = problems.map(({ place, cause, fix }) => [place && `${place}:`, cause, fix].join(" ").trim());
  throw Object.assign(new Error(told.join("\n") || (await response.text())), { problems, status });
}
