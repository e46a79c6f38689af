# The types of the votes workload. Everything else has its default.
types:
  answer: {reactions: [up, down], weights: {down: -1}}
  message: {anyReaction: true, perUser: 20}
