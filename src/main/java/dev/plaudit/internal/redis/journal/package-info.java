/** The scripts for the markers and journals of partitions. */
@NullMarked
package dev.plaudit.internal.redis.journal;

import org.jspecify.annotations.NullMarked;
