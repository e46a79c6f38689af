# The types of the workloads. Everything else has its default.
types:
  answer: {reactions: [up, down], weights: {down: -1}}
  message: {anyReaction: true, perUser: 20}
  thread: {}
  reply: {}
  comment: {maxAmount: 5, rating: true, sorts: [hot, best, controversial, rating]}
