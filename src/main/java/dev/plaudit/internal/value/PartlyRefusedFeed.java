package dev.plaudit.internal.value;

import dev.plaudit.model.Answers;
import java.util.List;

/** @param items each an {@link Answers.Item} or a {@link RefusedItem} */
public record PartlyRefusedFeed(List<Object> items, boolean fresh) {}
