/** The like verticle: writes, reads, cache misses and the barrier. */
@NullMarked
package dev.plaudit.like;

import org.jspecify.annotations.NullMarked;
