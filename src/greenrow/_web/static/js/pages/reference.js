// The JSON API's reference, drawn from its OpenAPI description.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { badge, card, table, title } from "../widgets.js";

/** Text in which `backticks` mark code. */
const prose = (text = "") =>
  text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

const nameOf = (schema) => schema.$ref.split("/").at(-1);

function typeOf(schema) {
  if (schema.$ref) return nameOf(schema);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.items) return `[${typeOf(schema.items)}]`;
  if (schema.additionalProperties) return `{string: ${typeOf(schema.additionalProperties)}}`;
  return schema.type ?? "any";
}

/** The names of the schemas that a part of the description uses, at any depth. */
function used(part, schemas, found = new Set()) {
  if (part?.$ref && !found.has(nameOf(part)))
    used(schemas[nameOf(part)], schemas, found.add(nameOf(part)));
  else if (part && typeof part === "object")
    Object.values(part).forEach((p) => used(p, schemas, found));
  return found;
}

function schemaView(name, { description, properties = {} }) {
  const columns = [
    { name: "Field", cell: ([field]) => h("code", field) },
    { name: "Type", kind: "wrap", cell: ([, schema]) => h("code.muted", typeOf(schema)) },
    { name: "Default", cell: ([, schema]) => h("code", JSON.stringify(schema.default)) },
    { name: "Meaning", kind: "wrap", cell: ([, schema]) => prose(schema.description) },
  ];
  return [
    h("h3", name),
    h("p.muted.small", prose(description)),
    table(name, columns, Object.entries(properties)),
  ];
}

function routeView(
  { method, path, description, parameters = [], requestBody, responses },
  schemas,
) {
  const inQuery = parameters
    .filter((p) => p.in === "query")
    .map(({ name, schema }) => `${name}: ${typeOf(schema)}`);
  const part = (label, message) => {
    const schema = message?.content?.["application/json"].schema;
    if (!schema) return null;
    const views = [...used(schema, schemas)].map((name) => schemaView(name, schemas[name]));
    return h(
      "details",
      h("summary", `${label}: `, h("code", typeOf(schema))),
      h("div.stack", views),
    );
  };
  return h(
    "div.route",
    h("h3", badge(method.toUpperCase(), "good"), " ", h("code", path)),
    h("p", prose(description)),
    inQuery.length > 0 && h("p", "Query: ", h("code", inQuery.join(", "))),
    part("Request", requestBody),
    part("Reply", responses[200]),
  );
}

export async function reference(root, signal) {
  const machine = h("a", { href: "/api/v1/openapi.json" }, "OpenAPI description");
  fill(root, title("JSON API", "All that these pages do, for your own programs."));
  const { paths, components } = await api("openapi.json", undefined, { signal });
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, route]) => ({ method, path, ...route })),
  );
  const areas = Object.entries(Object.groupBy(routes, (route) => route.tags[0])).sort();
  root.append(
    h(
      "p",
      prose(
        'Bodies are JSON. A refusal has a status of 400 or more and the body `{"error": "…"}`. See also the ',
      ),
      machine,
      ".",
    ),
    ...areas.map(([area, own]) =>
      card(
        area,
        own.map((route) => routeView(route, components.schemas)),
      ),
    ),
  );
}
