/** Compares rows, counts, totals and the cache, and repairs differences. */
@NullMarked
package dev.plaudit.internal.persistence.verify;

import org.jspecify.annotations.NullMarked;
