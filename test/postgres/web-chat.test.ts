import { expect, it } from "vitest";
import { gate, openWorld } from "../support/setup.ts";
import { answer, ask, inBrowser, openPage, press, say } from "../web/browser.ts";
import { attach, expectPath } from "../web/chat-page.ts";
import { TOKEN } from "../web/gateway.ts";
import { Fleet } from "./fleet.ts";

inBrowser("the web chat on several gateways", () => {
  it("works through a gateway that does not hold its account, and goes on when the holder dies", async () => {
    const config = { http: { port: 0, token: TOKEN }, channels: { webchat: {} } };
    const world = await openWorld({ apps: [], config });
    world.configure({ people: { sam: { identities: ["webchat:owner"] }, kim: undefined } });
    const fleet = new Fleet(world);
    const [holder, other] = [await fleet.add(), await fleet.add()];
    expect(fleet.holderOf("webchat")).toBe(holder);

    const page = await openPage(`${other.url}/#token=${TOKEN}`);
    const { hold, release } = gate();
    world.model.script({ deltas: ["It says ", "three."], hold, holdAfter: 1 }, "At three.");
    await attach(page, ["plan.txt", "text/plain", "at three"]);
    await say(page, "When?");
    await page.locator("[aria-busy=true]", { hasText: "It says" }).waitFor();
    release();
    await press(await answer(page, "It says three."), "Retry");
    await answer(page, "At three.");
    await page.getByRole("button", { name: "Download plan.txt" }).waitFor();

    await fleet.stop(holder, "SIGKILL");
    world.model.script("Still here.");
    await ask(page, "And now?", "Still here.");
    await expectPath(page, ["When?\nplan.txt\n8 B", "At three.", "And now?", "Still here."]);
  });
});
