// Calls to the JSON API.

export class ApiError extends Error {
  /** `status` is 0 when the server could not be reached. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** GET, or POST if there is a body. Rejects with an ApiError whose message is fit to show. */
export async function api(path, body, { method, signal } = {}) {
  let response;
  try {
    response = await fetch(`/api/v1/${path}`, {
      method: method ?? (body ? "POST" : "GET"),
      headers: body && { "content-type": "application/json" },
      body: body && JSON.stringify(body),
      signal,
    });
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new ApiError("The server does not answer. Is greenrow serve still running?", 0);
  }
  if (response.status === 204) return null;
  const reply = await response.json();
  if (!response.ok) throw new ApiError(reply.error, response.status);
  return reply;
}
