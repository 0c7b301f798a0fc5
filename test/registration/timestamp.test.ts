import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { execaSync } from "execa";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { onPath } from "../../src/base/on-path.js";
import { readTimestamp } from "../../src/registration/timestamp.js";
import { amend } from "../../src/workflow/register.js";
import { verify } from "../../src/workflow/verify/verify.js";
import { scratch } from "../memfloor.js";
import { missing } from "../outside.js";
import { edit, editPlan, git, registeredStudy } from "../small-study.js";

const SETTINGS = `[tsa]
default_tsa = own
[own]
serial = serial
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256
ess_cert_id_alg = sha256
`;

describe.skipIf(missing("openssl", onPath("openssl")))("a timestamp from a local `openssl ts` authority", () => {
  const folder = scratch();
  const openssl = (command, input) =>
    execaSync("openssl", command.split(" "), { cwd: folder, input, encoding: "buffer", stripFinalNewline: false })
      .stdout;
  let requests = 0;
  let replay;
  const server = createServer(async (request, response) => {
    requests++;
    const key = request.url.slice(1);
    writeFileSync(join(folder, "query"), await buffer(request));
    if (key === "page") response.end("<html>Welcome</html>");
    else if (key === "replay") response.end(replay);
    else response.end(openssl(`ts -reply -config tsa.cnf -queryfile query -signer ${key}.pem -inkey ${key}.key`));
  });
  const urlOf = (key) => `http://127.0.0.1:${server.address().port}/${key}`;
  const stamps = async (root) => (await verify(root)).find(({ name }) => name === "timestamps");

  beforeAll(async () => {
    writeFileSync(join(folder, "tsa.cnf"), SETTINGS);
    for (const [key, kind] of [
      ["rsa", "rsa:2048"],
      ["ec", "ec -pkeyopt ec_paramgen_curve:P-384"],
    ]) {
      const purpose = "-addext extendedKeyUsage=critical,timeStamping";
      openssl(`req -x509 -newkey ${kind} -nodes -keyout ${key}.key -out ${key}.pem -subj /CN=Local ${purpose}`);
    }
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  });
  afterAll(() => server.close());

  it.each(["rsa", "ec"])("verifies offline, here and in openssl, and fails for a changed record (%s)", async (key) => {
    const root = await registeredStudy({ timestamp_url: urlOf(key) }, { T1: 2 });
    const [record, token] = ["record.json", "timestamps/record.tsr"].map((name) =>
      readFileSync(join(root, "registration", name)),
    );
    expect(git(root, "status", "--porcelain", "registration/timestamps")).toBe("");
    writeFileSync(join(folder, "record"), record);
    writeFileSync(join(folder, "token"), token);
    expect(Buffer.from(openssl(`ts -verify -data record -in token -CAfile ${key}.pem`)).toString()).toContain("OK");

    const before = requests;
    expect(await stamps(root)).toMatchObject({
      status: "pass",
      detail: expect.stringMatching(/CN=Local\. No public root/),
    });
    expect(requests).toBe(before);
    const backdated = Buffer.from(token);
    backdated.write("1999", token.indexOf(new Date().toISOString().slice(0, 10).replaceAll("-", "")));
    await expect(readTimestamp(backdated, record)).rejects.toThrow();
    const forged = Buffer.from(token);
    forged[forged.length - 5] ^= 1;
    await expect(readTimestamp(forged, record)).rejects.toThrow();

    edit(root, "registration/record.json", (text) => text.replace("A small study", "Another study"));
    git(root, "commit", "-qa", "--amend", "--no-edit");
    expect(await stamps(root)).toMatchObject({ status: "fail", detail: expect.stringContaining("other content") });
  });

  it("is asked for only with the plan's key, and nothing is registered without a sound one", async () => {
    const before = requests;
    const root = await registeredStudy({ analysis: { metrics: ["subtoken"] } }, { T1: 2 });
    expect([requests, await stamps(root)]).toEqual([before, undefined]);
    replay = readFileSync(join(folder, "token"));
    for (const key of ["page", "replay"]) {
      editPlan(root, (plan) => Object.assign(plan, { timestamp_url: urlOf(key) }));
      await expect(amend(root, "Stamp it")).rejects.toThrow("gave no usable timestamp");
      expect(existsSync(join(root, "registration/amendments/0001.json"))).toBe(false);
    }
    editPlan(root, (plan) => Object.assign(plan, { timestamp_url: urlOf("rsa") }));
    await amend(root, "Stamp it");
    expect((await stamps(root)).detail).toMatch(/^registration\/amendments\/0001.json existed at/);
  });
});
