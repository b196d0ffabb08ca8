// A game behind nginx with TLS, set up with the manual's own configuration.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, invite, playInTurn, test, X_WINS } from "./fixtures.js";
import { findFreePort, SITE, startListener, startServer } from "./hosts.js";

const MANUAL = readFileSync(join(import.meta.dirname, "../../docs/hosting.md"), "utf8");
const TRUSTING = { ignoreHTTPSErrors: true };

/** Only its ports and its certificate's paths change. */
function writeConfiguration(folder, port, servers) {
  const [, manual] = /```nginx\n(.*?)```/s.exec(MANUAL);
  const site = manual
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/ssl/", `${folder}/`)
    .replace(/127\.0\.0\.1:551([56])/g, (_, digit) => new URL(servers[digit - 5].url).host);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const main = "daemon off; master_process off; pid nginx.pid; events {}";
  writeFileSync(join(folder, "nginx.conf"), `${main} http { access_log off; ${paths.join(" ")}\n${site}}`);
  const certificate =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout example.org.key -out example.org.pem";
  execFileSync("openssl", certificate.split(" "), { cwd: folder, stdio: "ignore" });
}

test("two people play with clocks behind nginx, under a sub-path", async ({ newVisitor }, info) => {
  const [folder, port] = [info.outputPath("nginx"), await findFreePort()];
  const origin = `https://127.0.0.1:${port}`;
  const options = ["--origin", origin, "--visitor-header", "X-Real-IP", "--site", SITE];
  const running = await Promise.all(
    ["one", "two"].map((name) => startServer(info.outputPath(name), options)),
  );
  try {
    mkdirSync(folder);
    writeConfiguration(folder, port, running);
    running.push(await startListener(port, "nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]));
    const host = await (await newVisitor(TRUSTING)).open(`${origin}/caro/`);
    await host.chooseClock("20+10");
    const { guest, link } = await invite(host, newVisitor, TRUSTING);
    expect(link).toContain(`${origin}/caro/#room?`);
    await playInTurn([host, guest], X_WINS);
    await guest.page.reload();
    await expect(guest.status).toHaveText("Your friend wins");
    await guest.button("Review").click();
    await expect(guest.page.locator("#chart")).toBeVisible();
  } finally {
    await Promise.all(running.map(({ kill }) => kill()));
  }
});
