dataDir: ./data
people:
  me: { owner: true, identities: ["mychat:me"] }
channels:
  mychat:
    plugin: ./
    url: http://127.0.0.1:8790
    replyToMode: first # off | first | all
