/** The people's side of a chat with one bot account: what they write, and what their clients show. */

const FILE_KINDS = { "m.file": "document", "m.image": "image", "m.audio": "voice" };

export class MatrixDriver {
  #people;
  #bot;
  #watch;
  #directRooms = new Map();
  #downloads = new Map();
  #earlier = new Set();

  /** The first person must be in every group. */
  constructor(people, botId, watch) {
    this.#people = people;
    this.#bot = botId;
    this.#watch = watch;
  }

  user = (n) => this.#people[n - 1].id;
  direct = (user) => this.#directRooms.get(user);
  until = (check) => this.#watch.until(check);
  #person = (id) => this.#people.find((person) => person.id === id);

  async openDirect(user, options) {
    const place = await this.#person(user).invite([this.#bot], { direct: true, ...options });
    this.#directRooms.set(user, place);
    return place;
  }

  /** Leaves what the bot has written so far out of `messages`. */
  startAfresh() {
    this.#earlier = new Set(this.#eventsOfBot().map(([event]) => event));
  }

  /** A mention is written as Element writes it. */
  #text(text, mention, { chatId }) {
    if (!mention) return { msgtype: "m.text", body: text, "m.mentions": {} };
    const { name } = this.#people[0].client.getRoom(chatId).getMember(this.#bot);
    return {
      msgtype: "m.text",
      body: `${name}: ${text}`,
      format: "org.matrix.custom.html",
      formatted_body: `<a href="https://matrix.to/#/${this.#bot}">${name}</a>: ${text}`,
      "m.mentions": { user_ids: [this.#bot] },
    };
  }

  say = async ({ place, from, text, mention, replyTo, files: [file] = [] }) => {
    const person = this.#person(from);
    const content = this.#text(text, mention, place);
    if (replyTo) content["m.relates_to"] = { "m.in_reply_to": { event_id: replyTo } };
    if (file) {
      Object.assign(content, await person.upload(place.chatId, file.bytes), {
        msgtype: file.voice ? "m.audio" : "m.file",
        body: content.body || file.name,
        filename: file.name,
        info: { mimetype: file.mediaType, size: file.bytes.length },
        ...(file.voice && { "org.matrix.msc3245.voice": {} }),
      });
    }
    return (await person.client.sendMessage(place.chatId, place.threadId ?? null, content))
      .event_id;
  };

  thread = async (group) => {
    const root = await this.say({ place: group, from: this.user(1), text: "A subject" });
    return { ...group, threadId: root };
  };

  edit = async (place, id, text, { mention } = {}) => {
    await this.#people[0].client.sendMessage(place.chatId, {
      msgtype: "m.text",
      body: `* ${text}`,
      "m.new_content": this.#text(text, mention, place),
      "m.relates_to": { rel_type: "m.replace", event_id: id },
    });
  };

  delete = async (place, id) => void (await this.#people[0].client.redactEvent(place.chatId, id));
  remove = this.delete;

  react = async (place, id, key, from) => {
    const relation = { rel_type: "m.annotation", event_id: id, key };
    await this.#person(from).client.sendEvent(place.chatId, "m.reaction", {
      "m.relates_to": relation,
    });
  };

  /** Each event once, with a person who sees it. */
  #eventsOfBot() {
    const [first] = this.#people;
    return this.#people.flatMap((person) =>
      person.events
        .filter(
          (event) =>
            event.getSender() === this.#bot && !event.isState() && !this.#earlier.has(event),
        )
        .filter((event) => person === first || !first.client.getRoom(event.getRoomId()))
        .map((event) => [event, person]),
    );
  }

  #placeOf(event, person) {
    const chatId = event.getRoomId();
    const isDirect = person.client.getRoom(chatId).getMembers().length === 2;
    const { rel_type, event_id } = event.getWireContent()["m.relates_to"] ?? {};
    return {
      chatId,
      chatType: isDirect ? "direct" : "group",
      ...(rel_type === "m.thread" && { threadId: event_id }),
    };
  }

  #filesOf(event, person) {
    const content = event.getContent();
    if (!(content.msgtype in FILE_KINDS)) return undefined;
    if (!this.#downloads.has(event)) {
      const file = {
        name: content.filename,
        mediaType: content.info.mimetype,
        shownAs: FILE_KINDS[content.msgtype],
      };
      this.#downloads.set(event, undefined);
      person.download(content).then((bytes) => {
        this.#downloads.set(event, [{ ...file, bytes }]);
        this.#watch.changed();
      });
    }
    return this.#downloads.get(event);
  }

  messages = () => {
    const all = this.#eventsOfBot().filter(([event]) => event.getType() === "m.room.message");
    const edits = all.map(([event]) => event).filter((event) => event.isRelation("m.replace"));
    return all
      .filter(([event]) => !edits.includes(event))
      .map(([event, person]) => {
        const versions = [event, ...edits.filter((edit) => edit.relationEventId === event.getId())];
        const isFallback = event.getWireContent()["m.relates_to"]?.is_falling_back;
        return {
          id: event.getId(),
          place: this.#placeOf(event, person),
          text: event.getContent().body ?? "",
          html: event.getContent().formatted_body,
          replyToId: isFallback ? undefined : event.replyEventId,
          edits: versions.length - 1,
          pinged: versions.some(
            (it) => person.client.getPushActionsForEvent(it)?.tweaks?.highlight === true,
          ),
          encrypted: versions.every((it) => it.isEncrypted()),
          deleted: event.isRedacted(),
          files: this.#filesOf(event, person),
        };
      });
  };

  reactions = () =>
    this.#eventsOfBot()
      .filter(([event]) => event.getType() === "m.reaction")
      .map(([event, person]) => ({
        place: this.#placeOf(event, person),
        messageId: event.relationEventId,
        emoji: event.getRelation().key,
      }));
}
