let csrf = "";

/** Calls the session's routes with the current token against forgery. Throws the server's sentence. */
export async function session(method = "GET", body = undefined, path = "") {
  if (method !== "GET" && !csrf) {
    await session();
  }
  const response = await fetch(`/api/v1/session${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRF-TOKEN": csrf },
    body: body && JSON.stringify(body),
  });
  const answer = response.status === 204 ? {} : await response.json();
  csrf = answer.csrf ?? "";
  if (!response.ok) {
    throw new Error(answer.detail);
  }
  return answer;
}
