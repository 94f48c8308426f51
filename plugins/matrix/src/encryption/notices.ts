/** What a person is told about a message that cannot be decrypted. */

const UNREADABLE = "I could not decrypt your message";

export const MISSING_KEY_NOTICE = `${UNREADABLE}, because its key has not reached me. Please send it again. If that fails too, type /discardsession in Element first.`;

export const WITHHELD_NOTICE = `${UNREADABLE}, because your app withheld its key. Allow messages to unverified sessions in this room, and send it again.`;

export const DAMAGED_NOTICE = `${UNREADABLE}, because it is damaged or its sender cannot be confirmed. Please send it again.`;

export const NO_KEYS_NOTICE = `${UNREADABLE}, because my log-in has no encryption keys. Whoever runs the assistant will find the fix in its log.`;
