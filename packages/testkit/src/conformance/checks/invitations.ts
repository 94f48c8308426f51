import { type Check, ensure, ensureEqual, ensureJson } from "../check.ts";
import { ensurePlace } from "../place.ts";

export const invitations: Check[] = [
  {
    name: "an invitation is accepted only if the host allows it",
    fix: "Await listener.mayJoin?.({ place, sender }), and join only if it gives true.",
    async run(trial) {
      trial.platformWith("invite");
      const driver = trial.driverWith("hasJoined");
      const listener = await trial.connect();
      listener.allowedInviters.add(trial.user(1));
      const invite = async (from: string) => {
        const place = await trial.deadline.step("The driver's invite", () => driver.invite?.(from));
        ensure(place, "The driver's invite gave no place.");
        const invitation = await listener.until(
          () => listener.invitations.find((it) => it.place?.chatId === place.chatId),
          "A person invited the assistant, and listener.mayJoin() was not called",
        );
        ensureJson("invitation", invitation);
        ensurePlace("invitation.place", invitation.place, place);
        ensureEqual("invitation.sender.id", invitation.sender?.id, from);
        return place;
      };
      const refused = await invite(trial.user(2));
      const allowed = await invite(trial.user(1));
      await trial.deadline.until(
        () => driver.hasJoined(allowed),
        () => "The host allowed an invitation, and the assistant did not join",
      );
      ensure(!(await driver.hasJoined(refused)), "The assistant joined against the host's answer.");
    },
  },
];
