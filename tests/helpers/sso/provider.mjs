// A real OpenID provider on loopback. Its argument is the client, as JSON, and it prints its issuer.
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import Provider from "oidc-provider";

// The library's own page for signing in would fetch a font from the internet.
const PAGE = `<!DOCTYPE html><title>Provider</title><main><form method="post">
<label>Subject <input name="subject"></label>
<button>Allow</button><button name="deny" value="1">Deny</button></form></main>`;

const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
const key = newKey();
const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
const provider = new Provider(issuer, {
  clients: [JSON.parse(process.argv[2])],
  jwks: { keys: [key.export({ format: "jwk" })] },
  cookies: { keys: ["only for tests"] },
  pkce: { required: () => true },
  features: { devInteractions: { enabled: false } },
  findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub }) }),
});

/** @type {{claims?: object, header?: object, hasOtherKey?: boolean} | null} */
let faultInNextToken = null;

/** @type {(token: string, fault: NonNullable<typeof faultInNextToken>) => string} */
function spoilt(token, { header, claims, hasOtherKey }) {
  const parts = token.split(".");
  const signed = [header, claims]
    .map((changes, index) => ({ ...JSON.parse(Buffer.from(parts[index], "base64url")), ...changes }))
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  const signature = sign("sha256", Buffer.from(signed), hasOtherKey ? newKey() : key);
  return `${signed}.${signature.toString("base64url")}`;
}

/** @param {any} context */
async function interact(context) {
  if (context.method === "GET") {
    context.body = PAGE;
    return;
  }
  const form = new URLSearchParams(await text(context.req));
  let result = { error: "access_denied" };
  if (!form.has("deny")) {
    const { params } = await provider.interactionDetails(context.req, context.res);
    const accountId = form.get("subject");
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope("openid");
    result = { login: { accountId }, consent: { grantId: await grant.save() } };
  }
  context.status = 303;
  context.redirect(await provider.interactionResult(context.req, context.res, result));
}

provider.use(async (context, next) => {
  if (context.path.startsWith("/interaction/")) return interact(context);
  if (context.path === "/spoil") {
    faultInNextToken = await json(context.req);
    context.status = 204;
    return;
  }
  await next();
  if (context.body?.id_token && faultInNextToken) {
    context.body.id_token = spoilt(context.body.id_token, faultInNextToken);
    faultInNextToken = null;
  }
});
server.on("request", provider.callback());
// It ends with the tests, even if they are killed.
process.stdin.on("end", () => process.exit()).resume();
console.log(issuer);
