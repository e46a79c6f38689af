# All that the forum has to say about votes. dev.js adds the secrets and the addresses, in the environment.
types:
  topic:
    reactions: [up, down]
    weights: {down: -1}
    sorts: [hot]
    selfLikes: false
    registered: true
    publicReads: true
    guests: true
    perDay: 50
  comment:
    reactions: [up, down]
    weights: {down: -1}
    sorts: [best]
    selfLikes: false
    registered: true
    publicReads: true
  emoji:
    reactions: ["👍", "🎉", "❤️", "😂"]
    anyReaction: true
    perUser: 5
    registered: true
    publicReads: true
  stars:
    reactions: [star]
    maxAmount: 5
    rating: true
    registered: true
    publicReads: true

webhooks:
  notify: {types: [topic, comment], ops: [like]}
