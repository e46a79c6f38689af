/** The scripts that write, read, load and trim cache entries. */
@NullMarked
package dev.plaudit.internal.redis.cache;

import org.jspecify.annotations.NullMarked;
