/** Keeps Redis and the log small. */
@NullMarked
package dev.plaudit.internal.persistence.upkeep;

import org.jspecify.annotations.NullMarked;
