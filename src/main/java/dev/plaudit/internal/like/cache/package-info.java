/** Reads entries in Redis, loads them from MySQL on a miss, and waits for the flush. */
@NullMarked
package dev.plaudit.internal.like.cache;

import org.jspecify.annotations.NullMarked;
