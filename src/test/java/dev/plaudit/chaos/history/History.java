package dev.plaudit.chaos.history;

import java.util.List;

/** All that is known of a run from the outside. */
public record History(
        List<Operation> operations, List<Refusal> refusals, List<Moderation> moderations, List<RedisLoss> losses) {}
