/** The cache and the journal: keys, scripts and connections. {@link dev.plaudit.redis.Keys} has the schema. */
@NullMarked
package dev.plaudit.redis;

import org.jspecify.annotations.NullMarked;
