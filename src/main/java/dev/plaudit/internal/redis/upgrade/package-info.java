/** What earlier releases left in Redis. */
@NullMarked
package dev.plaudit.internal.redis.upgrade;

import org.jspecify.annotations.NullMarked;
